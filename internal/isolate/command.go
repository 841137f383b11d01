package isolate

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/parasuite/parasuite/internal/origin"
)

const raceVariable = "GORACE"

// args has the arguments, since tests often replace os.Args.
var args = append([]string(nil), os.Args...)

// A command is a child that has been started.
type command struct {
	cmd    *exec.Cmd
	group  group
	output *os.File      // ends with endOfOutput
	beats  chan byte     // receives whenever the child shows that it is alive
	exited chan struct{} // closed when the child and its group have ended

	beatPipe *os.File
	done     sync.WaitGroup
}

// endOfOutput is a line that this process adds to the child's output once the child has
// ended. The end of the pipe would not do: a process that has left the group may hold it.
const endOfOutput = frame + "=== END OF PROCESS"

// start starts a child for an order.
func start(o *Order) (c *command, err error) {
	path, pathErr := os.Executable()
	dir, dirErr := origin.Dir()
	if err = firstOf(pathErr, dirErr); err != nil {
		return nil, err
	}
	output, outputEnd, outputErr := os.Pipe()
	beats, beatsEnd, beatsErr := os.Pipe()
	defer beatsEnd.Close()
	c = &command{output: output, beatPipe: beats, beats: make(chan byte, 1), exited: make(chan struct{})}
	if err = firstOf(outputErr, beatsErr); err == nil {
		c.cmd = &exec.Cmd{Path: path, Args: args, Dir: dir, Stdout: outputEnd, Stderr: outputEnd}
		o.Beat = prepareGroup(c.cmd, beatsEnd)
		c.cmd.Env = environment(o)
		c.group, err = startGroup(c.cmd)
	}
	if err != nil {
		for _, f := range []*os.File{output, outputEnd, beats} {
			_ = f.Close() // it may be nil
		}
		return nil, err
	}
	c.done.Add(1)
	go c.wait(outputEnd)
	go c.listen()
	return c, nil
}

// environment returns that of a child. Of two values for a name, package exec takes the later.
func environment(o *Order) []string {
	env := append([]string(nil), origin.Env...)
	race := "atexit_sleep_ms=0" // or each child sleeps for a second
	for _, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); name == raceVariable {
			o.Race, race = &value, race+" "+value
		}
	}
	for _, name := range tempVariables {
		env = append(env, name+"="+o.Dir)
	}
	order, _ := json.Marshal(o) // it has nothing that could fail
	return append(env, raceVariable+"="+race, origin.OrderVariable+"="+string(order))
}

func (c *command) wait(output *os.File) {
	defer c.done.Done()
	defer output.Close()
	_ = c.cmd.Wait() // the state tells
	c.group.kill()
	close(c.exited)
	_, _ = output.WriteString(endOfOutput + "\n") // without it, the pipe ends
}

func (c *command) listen() {
	for text := make([]byte, 64); ; {
		n, err := c.beatPipe.Read(text)
		if err != nil {
			return
		}
		select {
		case c.beats <- text[n-1]:
		default:
		}
	}
}

// close is called when the output has been read. It returns how the child has ended.
func (c *command) close() *os.ProcessState {
	c.done.Wait()
	c.group.close()
	_ = c.output.Close()   // nothing is lost with
	_ = c.beatPipe.Close() // the reading end of a pipe
	return c.cmd.ProcessState
}
