package servers

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parasuite/parasuite/suite"
)

var address = suite.NewSharedFixture("address", func(t testing.TB) string {
	note("starts")
	t.Cleanup(func() { note("stops") })
	switch os.Getenv("FAULT") {
	case "fatal":
		t.Fatal("no server")
	case "skip":
		t.Skip("no server")
	}
	return "\xff:1"
})

// note prints what happens, or adds it to the log in $DIR, where all processes show.
func note(what string) {
	out := os.Stdout
	if dir := os.Getenv("DIR"); dir != "" {
		out, _ = os.OpenFile(filepath.Join(dir, "log"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		defer out.Close()
	}
	fmt.Fprintln(out, what)
}

func TestOnceForAllProcesses(t *testing.T) {
	run(t, suite.Options{Isolate: true}, func(s *user) {
		s.Equal("\xff:1", address.Get(s.T()))
		disk.Get(s.T())
	})
}

func TestSignalUnderMain(t *testing.T) {
	run(t, suite.Options{Isolate: true}, func(*user) {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, os.Interrupt)
		raise(os.Interrupt)
		<-signals
		time.Sleep(100 * time.Millisecond)
	})
}

func FuzzAddress(f *testing.F) {
	require.Equal(f, "\xff:1", address.Get(f))
	f.Fuzz(func(*testing.T, int) {})
}
