package share

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"
)

// A Server answers the requests of children.
type Server struct {
	listener net.Listener
	waited   func(time.Duration)
	ctx      context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup
}

// Serve starts a server at address, which is the path of a new socket. It tells waited
// how long each request has taken.
func Serve(address string, waited func(time.Duration)) (*Server, error) {
	listener, err := net.Listen("unix", address)
	if err != nil {
		return nil, fmt.Errorf("%w: limits and shared fixtures need a Unix socket, so set TMPDIR to a short path where one can be made", err)
	}
	s := &Server{listener: listener, waited: waited}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.start(s.accept)
	return s, nil
}

// Close takes back all that the server has given out, and leaves no goroutine behind.
func (s *Server) Close() {
	_ = s.listener.Close() // which ends accept
	s.cancel()
	s.running.Wait()
}

func (s *Server) start(fn func()) {
	s.running.Add(1)
	go func() {
		defer s.running.Done()
		fn()
	}()
}

func (s *Server) accept() {
	defer s.listener.Close() // after an error, a child must not wait in vain
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			return
		}
		s.start(func() { s.answer(conn) })
	}
}

func (s *Server) answer(conn net.Conn) {
	defer conn.Close()
	ctx, gone := context.WithCancel(s.ctx)
	keys := make(chan string, 1)
	s.start(func() {
		defer gone()
		input := bufio.NewReader(conn)
		key, _ := input.ReadString('\n') // a broken key finds no service
		keys <- strings.TrimSuffix(key, "\n")
		_, _ = input.ReadByte() // returns when either side closes
	})
	select {
	case <-ctx.Done():
	case key := <-keys:
		start := time.Now()
		reply, release := serviceOf(key)(ctx)
		if s.waited(time.Since(start)); release != nil {
			defer release()
		}
		_ = json.NewEncoder(conn).Encode(reply) // it fails only if the child has gone
		<-ctx.Done()
	}
}
