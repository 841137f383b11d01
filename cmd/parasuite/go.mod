module github.com/parasuite/parasuite/cmd/parasuite

go 1.26.0

require golang.org/x/tools v0.53.0
