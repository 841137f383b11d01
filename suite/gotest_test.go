package suite_test

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// goTest lets an example run a test, once whatever -count says. Only what the
// test prints itself becomes the example's output.
func goTest(test func(*testing.T)) {
	pc, _, _, _ := runtime.Caller(1)
	example := runtime.FuncForPC(pc).Name()
	stdout, ran := os.Stdout, false
	discard, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		panic(err)
	}
	defer discard.Close()
	os.Stdout = discard // package testing keeps the one that it finds at first
	passed := testing.RunTests(regexp.MatchString, []testing.InternalTest{{
		Name: example[strings.LastIndex(example, ".")+1:], // which -run has matched
		F: func(t *testing.T) {
			if !ran {
				ran, os.Stdout = true, stdout
				t.Cleanup(func() { os.Stdout = discard })
				test(t)
			}
		},
	}})
	if os.Stdout = stdout; !passed {
		fmt.Println("the test failed")
	}
}
