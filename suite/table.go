package suite

import (
	"sort"

	"github.com/parasuite/parasuite/internal/isolate"
	"github.com/parasuite/parasuite/internal/shape"
	untraced "github.com/parasuite/parasuite/internal/untraced/assert"
)

// A Table is a list of rows, each of which is a test. Make one with [Rows], and return
// it from a method whose name starts with "Test".
//
// Such a method only lists the rows, so no test hook runs for it. It is called on a copy
// of the instance that ran SetupSuite, and may read what that hook has made.
//
// Each row is named Entry/Method/row. Like a method, it has its own instance, the four
// test hooks, its own Timeout and statistics, and it follows the suite's [Options]. Rows
// start in name order, unless they are shuffled.
type Table struct {
	rows []row
	run  typedBody // only tells the type of instance that the rows take
}

// A row is one test of a table.
type row struct {
	name string
	body body
}

// Rows returns a table with a test for each entry of rows. That test calls fn with its
// own instance, and the entry's value:
//
//	func (*CacheSuite) TestExpiry() suite.Table {
//		return suite.Rows(map[string]time.Duration{"brief": time.Second, "long": time.Hour},
//			func(s *CacheSuite, ttl time.Duration) {
//				s.store.Put("key", ttl)
//			})
//	}
//
// S is a pointer to the suite, or to one of its bases.
func Rows[S Instance, R any](rows map[string]R, fn func(S, R)) Table {
	table := Table{make([]row, 0, len(rows)), untraced.Func[S](nil)}
	bodies := make([]untraced.Row[S, R], 0, len(rows))
	for name, value := range rows {
		bodies = append(bodies, untraced.Row[S, R]{Fn: fn, Value: value})
		table.rows = append(table.rows, row{name, &bodies[len(bodies)-1]})
	}
	return table
}

// runTable is the body of a method that returns a Table. It lists the rows, and runs them.
func (s *scope) runTable() {
	r := s.run
	rows, part := s.listRows()
	if r.step != nil && isolate.Child.List && isolate.Child.Test == s.level.Node().T.Name() {
		if err := isolate.Child.SendRows(namesOf(rows)); err != nil {
			s.level.Fatalf("%v", err)
		}
		return
	}
	if t := s.level.Node().T; t.Failed() {
		t.FailNow() // the rows may be wrong
	}
	s.listed = true
	for _, i := range s.chooseRows(rows) {
		test := r.root.child(rows[i].body, part)
		test.row = &rows[i]
		test.level.Test(test, s.level.Method())
		for n := r.tries(); n > 0 && !test.level.Started(); n-- {
			s.level.Run(rows[i].name, &test.level)
		}
	}
}

// listRows returns the rows in name order, and the part of an instance that they take.
// Rows that are to run in processes of their own have only their names here.
func (s *scope) listRows() (rows []row, part shape.Part) {
	if s.level.InChild() {
		for _, name := range s.level.ListRows() {
			rows = append(rows, row{name, s.body})
		}
		return rows, 0
	}
	table, layout := shape.Result[Table](s.body.(shape.Func), s.instance), s.run.layout
	switch {
	case table.run == nil:
		s.level.Fatalf("%s returned a zero Table: return the result of suite.Rows", s.level.Method())
	case len(table.rows) == 0:
		s.level.Fatalf("%s returned a table with no rows: give it some, or call Skip", s.level.Method())
	}
	part, ok := layout.PartFor(s.instance, table.run.Takes)
	if !ok {
		s.level.Fatalf("the rows of %s take a %s: write func(s *%s, …), or take a pointer to one of its bases",
			s.level.Method(), shape.FirstParameter(table.run), layout.Name())
	}
	rows = append(rows, table.rows...) // the user may return one Table many times
	sort.Slice(rows, func(i, j int) bool { return rows[i].name < rows[j].name })
	return rows, part
}

func namesOf(rows []row) []string {
	names := make([]string, len(rows))
	for i := range rows {
		names[i] = rows[i].name
	}
	return names
}

// chooseRows returns the indexes of the rows to give to t.Run, in order.
func (s *scope) chooseRows(rows []row) []int {
	step := s.run.step
	if step == nil {
		return s.run.settings.Order(namesOf(rows), s.run.options.Ordered)
	}
	for i := range rows {
		if step.HasRow && rows[i].name == string(step.Row) {
			return []int{i}
		}
	}
	if step.HasRow {
		s.level.Fatalf("%s has no row %q in this process: under Options.Isolate, it must list the same rows each time", s.level.Method(), step.Row)
	}
	return nil
}
