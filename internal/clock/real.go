package clock

import (
	"syscall"
	"time"

	"github.com/parasuite/parasuite/internal/unofficial"
)

// Real is time.Now, but in a synctest bubble it is still the real time.
func Real() time.Time {
	var now syscall.Timeval
	if unofficial.InBubble() && syscall.Gettimeofday(&now) == nil {
		return time.Unix(now.Unix())
	}
	return time.Now()
}
