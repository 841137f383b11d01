module github.com/parasuite/parasuite/cmd/parasuite

go 1.26.0

require (
	github.com/aymanbagabas/go-udiff v0.4.2
	github.com/rogpeppe/go-internal v1.16.0
	golang.org/x/mod v0.43.0
	golang.org/x/sys v0.50.0
	golang.org/x/term v0.48.0
	golang.org/x/tools v0.53.0
)

require golang.org/x/sync v0.25.0 // indirect
