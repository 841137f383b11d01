package verify

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parasuite/parasuite/internal/testkit/child"
)

func TestGoleak(t *testing.T) {
	t.Parallel()
	dependOnCheckout(t)
	binary := (&child.Package{Dir: "tools"}).Binary(t)
	child.Must(t, ".", binary, "-test.count=3")
	child.Must(t, ".", "TESTIFY_ABANDON=1h", binary)
	child.Must(t, ".", "NO_MAIN=1", binary, "-test.run=TestLeakSuite")
	child.Must(t, ".", "NO_MAIN=1", "TESTIFY_ABANDON=1h", binary, "-test.run=TestLeakSuite")
	assert.Contains(t, child.Run(t, ".", "LEAK=1", binary).Output, "found unexpected goroutines")
}
