//go:build unix

package pgtest

import (
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// command returns one of PostgreSQL's commands. It gets a process group of its own,
// so that Ctrl-C does not stop the server before the tests have torn down.
func (s *Server) command(t testing.TB, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.SysProcAttr = s.Dir, &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		cmd.SysProcAttr.Credential = s.giveToNobody(t)
	}
	return cmd
}

func (s *Server) giveToNobody(t testing.TB) *syscall.Credential {
	nobody, err := user.Lookup("nobody")
	require.NoError(t, err)
	uid, _ := strconv.Atoi(nobody.Uid) // they are numbers on Unix
	gid, _ := strconv.Atoi(nobody.Gid)
	require.NoError(t, os.Chown(s.Dir, uid, gid))
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}
