package child

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"

	"github.com/stretchr/testify/require"
)

// A Process is a command that is running, and whose output is read as it comes.
type Process struct {
	*exec.Cmd
	t      require.TestingT
	pipe   *os.File
	lines  *bufio.Reader
	output string
}

// Start starts cmd. The caller must call Finish.
func Start(t require.TestingT, cmd *exec.Cmd) *Process {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer w.Close()
	cmd.Stdout, cmd.Stderr = w, w
	require.NoError(t, cmd.Start())
	return &Process{Cmd: cmd, t: t, pipe: r, lines: bufio.NewReader(r)}
}

// Until reads lines until the output so far matches pattern or ends, and returns it.
func (p *Process) Until(pattern string) string {
	for re := regexp.MustCompile(pattern); !re.MatchString(p.output); {
		line, err := p.lines.ReadString('\n')
		if p.output += line; err != nil {
			break
		}
	}
	return p.output
}

// Finish waits for the process to end.
func (p *Process) Finish() Result {
	defer p.pipe.Close()
	rest, _ := io.ReadAll(p.lines)
	_ = p.Wait() // the status tells
	return resultOf(p.t, p.Cmd, p.output+string(rest))
}
