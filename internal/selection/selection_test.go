package selection

import (
	"fmt"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func methods(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("Test%03d", i)
	}
	return names
}

func chosen(s Settings, suite Suite, ordered bool) []int {
	c := s.Choose(suite)
	s.Arrange(&c, suite, ordered)
	return c.Chosen
}

func TestSharesAreDisjointCompleteAndEven(t *testing.T) {
	for count := uint64(1); count <= 9; count++ {
		for n := 0; n <= 30; n++ {
			suite := Suite{Test: "TestX", Type: "X", Methods: methods(n)}
			var all []int
			for index := uint64(1); index <= count; index++ {
				share := chosen(Settings{shard: shard{index, count}, Shuffled: true, Seed: int64(index)}, suite, false)
				require.InDelta(t, float64(n)/float64(count), len(share), 0.99)
				all = append(all, share...)
			}
			require.ElementsMatch(t, chosen(Settings{}, suite, false), all)
		}
	}
}

func TestNoFilterChangesAShare(t *testing.T) {
	suite := Suite{Test: "TestX", Methods: methods(20)}
	for _, filter := range []Settings{{run: "X/[1367]$"}, {run: "X/007"}, {skip: "/[25]$"}, {keep: regexp.MustCompile("1")}, {drop: regexp.MustCompile("[03]$")}} {
		selected := chosen(filter, suite, false)
		var all []int
		for index := uint64(1); index <= 3; index++ {
			filter.shard = shard{index, 3}
			share := chosen(filter, suite, false)
			assert.Subset(t, chosen(Settings{shard: filter.shard}, suite, false), share)
			all = append(all, share...)
		}
		assert.ElementsMatch(t, selected, all)
	}
}

func TestOrderedSuiteStaysTogetherAndInOrder(t *testing.T) {
	var shares [][]int
	for index := uint64(1); index <= 3; index++ {
		shares = append(shares, chosen(Settings{shard: shard{index, 3}, Shuffled: true, Seed: 1}, Suite{Methods: methods(5)}, true))
	}
	assert.ElementsMatch(t, [][]int{{0, 1, 2, 3, 4}, {}, {}}, shares)
}

func TestSmallSuitesSpreadOverShards(t *testing.T) {
	for index := uint64(1); index <= 4; index++ {
		total := 0
		for i := 0; i < 400; i++ {
			share := chosen(Settings{shard: shard{index, 4}}, Suite{Test: fmt.Sprint("Test", i), Methods: methods(1)}, false)
			total += len(share)
		}
		assert.InDelta(t, 100, total, 30)
	}
}

func TestShuffleReachesEveryOrder(t *testing.T) {
	orders := map[string]bool{}
	for seed := int64(0); seed < 200; seed++ {
		orders[fmt.Sprint(chosen(Settings{Shuffled: true, Seed: seed}, Suite{Methods: methods(4)}, false))] = true
	}
	assert.Len(t, orders, 24)
}

func TestMethodsThatGoWouldRefuseAreLeftOut(t *testing.T) {
	for _, test := range []struct {
		run, skip string
		chosen    []int
	}{
		{"X/1", "", []int{1}},
		{"Y/0|X/1|X/2/sub", "", []int{1, 2}},
		{"X/(0|2)$", "/2", []int{0}},
		{"", "/1/sub", []int{0, 1, 2}},
		{"X/#01", "", []int{0, 1, 2}},
		{"^$", "", []int{0, 1, 2}}, // as under -fuzz
	} {
		c := Settings{run: test.run, skip: test.skip}.Choose(Suite{Test: "TestX", Methods: methods(3)})
		assert.Equal(t, test.chosen, c.Chosen, "%+v", test)
		assert.Len(t, c.Refused, 3-len(c.Chosen), "%+v", test)
	}
}

func TestValuesAsPeopleSaveThem(t *testing.T) {
	for _, value := range []string{"1/3", " 1/3 ", "1 / 3", "1/3\r\n", "\uFEFF1/3"} {
		t.Setenv("TESTIFY_SHARD", value)
		s, err := Read()
		require.NoError(t, err)
		assert.Equal(t, shard{1, 3}, s.shard, "%q", value)
	}
	t.Setenv("TESTIFY_SHARD", " \r")
	s, err := Read()
	require.NoError(t, err)
	assert.Zero(t, s.shard)
}

func FuzzShard(f *testing.F) {
	for _, seed := range []string{"1/3", " 3 / 3 ", "0/3", "4/3", "1/0", "1", "1/2/3", "-1/2", "+1/2", "1/4294967296", "１/３"} {
		f.Add(seed)
	}
	const space = `[\s\v\x{85}\p{Z}\x{FEFF}]*`
	wellFormed := regexp.MustCompile(`^` + space + `(\d+)` + space + `/` + space + `(\d+)` + space + `$`)
	f.Fuzz(func(t *testing.T, value string) {
		var want shard
		if m := wellFormed.FindStringSubmatch(value); m != nil {
			i, _ := strconv.ParseUint(m[1], 10, 64)
			if n, _ := strconv.ParseUint(m[2], 10, 64); 1 <= i && i <= n && n < 1<<32 {
				want = shard{i, n}
			}
		}
		got, err := parseShard(value)
		require.Equal(t, want, got)
		require.Equal(t, want == shard{}, err != nil)
	})
}

func TestNarrow(t *testing.T) {
	for run, want := range map[string]string{
		"":                    `^TestX$/^a\(\|$`,
		"X":                   `^TestX$/^a\(\|$`,
		"Y//no|X//one/t o|//": `^TestX$/^a\(\|$/one/t_o|^TestX$/^a\(\|$/`,
	} {
		assert.Equal(t, want, Narrow(run, "TestX/a(|"), run)
	}
}
