package suite_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/parasuite/parasuite/suite"
)

var port = suite.NewLimit("port 8080", 1)

type ServerSuite struct {
	*suite.Suite[ServerSuite, struct{}]
}

func (*ServerSuite) SuiteOptions() suite.Options {
	return suite.Options{Parallel: true, Timeout: time.Minute}
}

func (s *ServerSuite) SetupTest() {
	s.Acquire(port)
	fmt.Println("the server starts")
	s.Go(func(ctx context.Context) {
		<-ctx.Done()
		fmt.Println("the server stops")
	})
}

func (s *ServerSuite) TestFirst()  { s.NoError(s.Context().Err()) }
func (s *ServerSuite) TestSecond() { s.NoError(s.Context().Err()) }

// Parallel tests take turns at a port. Each holds it until its server has stopped.
func ExampleLimit() {
	goTest(func(t *testing.T) { // stands for func TestServerSuite(t *testing.T)
		suite.Run[ServerSuite, struct{}](t)
	})
	// Output:
	// the server starts
	// the server stops
	// the server starts
	// the server stops
}
