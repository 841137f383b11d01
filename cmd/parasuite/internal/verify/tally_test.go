package verify

import "testing"

func TestIsWorseThan(t *testing.T) {
	for _, tc := range []struct {
		now, before score
		want        bool
	}{
		{score{8, 0}, score{100, 0}, false},
		{score{8, 1}, score{100, 0}, true},
		{score{1, 1}, score{}, true},
		{score{1, 1}, score{100, 1}, false},
		{score{3, 3}, score{100, 5}, true},
		{score{8, 3}, score{100, 5}, false},
		{score{3, 3}, score{100, 12}, false},
		{score{8, 8}, score{100, 12}, true},
		{score{8, 8}, score{2, 1}, false},
	} {
		if got := tc.now.isWorseThan(tc.before); got != tc.want {
			t.Errorf("%+v after %+v: got %t", tc.now, tc.before, got)
		}
	}
}
