// Package share lets one process of a test binary use the limits and fixtures of the
// process that has started it.
//
// Both run the same initialization, so a thing that is made before the tests begin has
// the same key in both. The child connects to a Unix socket, sends the key, and reads
// one reply. What it has been given is its own until the connection closes, so a child
// that is killed gives everything back.
package share

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync"

	"github.com/parasuite/parasuite/internal/stack"
	"github.com/parasuite/parasuite/internal/unofficial"
)

// Upstream is the address of the process that has started this one for an isolated
// test, or empty. It is set during initialization.
var Upstream string

// NoUpstream says why nothing listens at Upstream, if that is known.
var NoUpstream string

// A Service answers one request. Unless release is nil, it is called when the child
// has finished with the answer. If the child goes away first, ctx is cancelled.
type Service func(ctx context.Context) (reply Reply, release func())

// A Reply is the answer to a request.
type Reply struct {
	Value           []byte // or the message, if it has failed or was skipped
	Failed, Skipped bool
}

var offered struct {
	sync.Mutex
	services map[string]Service
	count    map[string]int // by name
}

// Offer makes a service available to children, and returns its key. The key is empty
// if the tests have begun, since a child would not know the thing.
func Offer(name string, service Service) (key string) {
	if calls := stack.Current(); !calls.Has(unofficial.Main) || calls.Has(unofficial.Tests) {
		return ""
	}
	offered.Lock()
	defer offered.Unlock()
	if offered.services == nil {
		offered.services, offered.count = map[string]Service{}, map[string]int{}
	}
	offered.count[name]++
	key = fmt.Sprintf("%q number %d", name, offered.count[name])
	offered.services[key] = service
	return key
}

// AnyOffered reports whether there is anything to serve.
func AnyOffered() bool {
	offered.Lock()
	defer offered.Unlock()
	return len(offered.services) > 0
}

func serviceOf(key string) Service {
	offered.Lock()
	defer offered.Unlock()
	if service := offered.services[key]; service != nil {
		return service
	}
	return func(context.Context) (Reply, func()) {
		return Reply{Value: []byte("the first process has not made it: make it in a package variable"), Failed: true}, nil
	}
}

// Ask asks the process at address for the thing with that key, and waits for the reply
// until ctx is done. Unless there is an error, the caller must call release.
func Ask(ctx context.Context, address, key string) (reply Reply, release func(), err error) {
	if NoUpstream != "" {
		return reply, nil, errors.New(NoUpstream)
	}
	conn, err := net.Dial("unix", address)
	if err != nil {
		return reply, nil, fmt.Errorf("the first process cannot be reached: %w", err)
	}
	release = func() { _ = conn.Close() }
	answered := make(chan error, 1)
	go func() {
		_, _ = fmt.Fprintln(conn, key) // if that fails, so does the read
		answered <- json.NewDecoder(conn).Decode(&reply)
	}()
	select {
	case err = <-answered:
	case <-ctx.Done():
		release()
		<-answered
		return Reply{}, nil, ctx.Err()
	}
	if err != nil {
		release()
		return Reply{}, nil, fmt.Errorf("the first process has not answered: %w", err)
	}
	return reply, release, nil
}
