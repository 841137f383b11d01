//go:build unix

// Package pgtest runs a PostgreSQL server for tests.
package pgtest

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// A Server listens only on a socket in its own temporary directory. Any process that
// knows the directory can use it.
type Server struct{ Dir string }

// Start starts a server that runs until t's cleanups do. New databases begin with
// what schema has made. It skips t if PostgreSQL is not installed.
func Start(t testing.TB, schema string) *Server {
	bin, s := binaries(t), &Server{Dir: tempDir(t)}
	output, err := s.command(t, filepath.Join(bin, "initdb"), "-D", s.Dir, "-U", "test", "--auth=trust", "--no-sync", "--no-locale", "-E", "UTF8").CombinedOutput()
	require.NoError(t, err, "%s", output)
	s.serve(t, s.command(t, filepath.Join(bin, "postgres"), "-D", s.Dir, "-k", s.Dir, "-p", "5432", "-c", "listen_addresses=", "-c", "fsync=off"))
	require.NoError(t, s.exec(t.Context(), "template1", schema))
	return s
}

func binaries(t testing.TB) (dir string) {
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		t.Skip("initdb is not on PATH: install PostgreSQL (apt-get install postgresql, or brew install postgresql), " +
			"and add the directory that pg_config --bindir prints")
	}
	return filepath.Dir(initdb)
}

// tempDir is not t.TempDir, since a test's lies in a directory that the server's
// user cannot enter, and its name may be too long for a socket's path.
func tempDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "pgtest")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

// serve starts the server and waits until it answers.
func (s *Server) serve(t testing.TB, cmd *exec.Cmd) {
	var log bytes.Buffer
	cmd.Stderr = &log
	require.NoError(t, cmd.Start())
	ended := make(chan struct{})
	go func() { _ = cmd.Wait(); close(ended) }()
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGQUIT) // at once, even with queries running
		<-ended
		t.Log(&log)
	})
	for s.exec(t.Context(), "postgres", "SELECT") != nil {
		select {
		case <-ended:
			t.Fatal("the server has ended")
		case <-t.Context().Done():
			t.Fatal("the server has not answered")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// NewURL returns the address of a new copy of the template, which t's cleanups drop.
func (s *Server) NewURL(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text()) // a counter would repeat in each process
	require.NoError(t, s.exec(t.Context(), "postgres", "CREATE DATABASE "+name))
	t.Cleanup(func() {
		// FORCE also ends a query that an abandoned test has left running.
		require.NoError(t, s.exec(context.Background(), "postgres", "DROP DATABASE "+name+" WITH (FORCE)"))
	})
	return s.url(name)
}

// NewDatabase is like NewURL, but returns a connection, which t's cleanups close.
func (s *Server) NewDatabase(t testing.TB) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), s.NewURL(t))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.PgConn().Conn().Close() }) // unlike conn.Close, safe while conn is in use
	return conn
}

func (s *Server) url(database string) string {
	// A URL for PostgreSQL writes a space as %20, and not as a plus sign.
	dir := strings.ReplaceAll(url.QueryEscape(s.Dir), "+", "%20")
	return "postgres://test@/" + database + "?port=5432&sslmode=disable&host=" + dir
}

func (s *Server) exec(ctx context.Context, database, sql string) error {
	conn, err := pgx.Connect(ctx, s.url(database))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, sql)
	return err
}
