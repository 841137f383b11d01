package edit

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

func TestSet(t *testing.T) {
	const start, source = 10, "abcdef"
	var s Set
	s.Add(Replace(start+4, start+6, ""), Insert(start+1, "2"), Replace(start+1, start+3, "XYZ"), Insert(start+1, "1"), Insert(start+1, "2"))
	if got, want := string(s.Apply(start, []byte(source))), "a21XYZd"; got != want {
		t.Errorf("Apply gives %q, want %q", got, want)
	}
	for offset, want := range []token.Pos{0, 1, 1, 1, 1, 1, 3} {
		if got := s.Origin(start, offset) - start; got != want {
			t.Errorf("Origin(%d) = %d, want %d", offset, got, want)
		}
	}
	if s.Clash(Replace(start+1, start+3, "XYZ"), Replace(start+3, start+4, "")) {
		t.Error("an edit clashes with itself, or with its neighbour")
	}
	if !s.Clash(Insert(start, "ok"), Insert(start+2, "inside")) {
		t.Error("an insertion into replaced text does not clash")
	}
}

func parse(t *testing.T, source string) (*token.FileSet, *ast.File) {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "a.go", source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	return fset, file
}

func TestAddImports(t *testing.T) {
	const added = `"b.com/b" // new`
	for _, test := range []struct{ name, before, after string }{
		{"none", "package p // p\n", "package p // p\n\nimport " + added + "\n"},
		{"single", "package p\n\nimport \"a.com/a\" // a\n", "package p\n\nimport (\n\t\"a.com/a\" // a\n\t" + added + "\n)\n"},
		{"standard", "package p\n\nimport (\n\t\"os\"\n)\n", "package p\n\nimport (\n\t\"os\"\n\n\t" + added + "\n)\n"},
		{"one line", "package p\n\nimport (\"a.com/a\") // all\n", "package p\n\nimport (\n\t\"a.com/a\"\n\t" + added + "\n) // all\n"},
		{"semicolon", "package p\n\nimport (\"a.com/a\";)\n", "package p\n\nimport (\n\t\"a.com/a\"\n\t" + added + "\n)\n"},
		{"long comment", "package p /* 1\n2\n3\n4\n5 */ // p\n", "package p /* 1\n2\n3\n4\n5 */ // p\n\nimport " + added + "\n"},
	} {
		for ending, before := range map[string]string{"LF": test.before, "CRLF": "\uFEFF" + strings.ReplaceAll(test.before, "\n", "\r\n")} {
			fset, file := parse(t, before)
			var s Set
			s.Add(AddImports(fset, file, added)...)
			got, err := format.Source(s.Apply(file.FileStart, []byte(before)))
			if want, _ := format.Source([]byte(test.after)); err != nil || string(got) != string(want) {
				t.Errorf("%s, with %s: error %v, and\n%s\nwant\n%s", test.name, ending, err, got, want)
			}
		}
	}
}
