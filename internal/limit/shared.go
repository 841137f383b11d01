package limit

import (
	"context"
	"errors"
	"sync"

	"github.com/parasuite/parasuite/internal/share"
)

var byKey sync.Map // the limits that other processes know, as *Limit

func (l *Limit) offer() {
	l.key = share.Offer("limit "+l.Name, func(ctx context.Context) (share.Reply, func()) {
		release, err := l.Take(ctx)
		if err != nil {
			return share.Reply{Value: []byte(err.Error()), Failed: true}, nil
		}
		return share.Reply{}, release
	})
	if l.key != "" {
		byKey.Store(l.key, l)
	}
}

func (l *Limit) takeUpstream(ctx context.Context) (release func(), err error) {
	reply, release, err := share.Ask(ctx, share.Upstream, l.key)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, errCancelled
	case reply.Failed:
		release()
		return nil, errors.New(string(reply.Value))
	}
	return release, err
}

// Keys returns the names by which other processes know limits.
func Keys(limits []*Limit) (keys []string) {
	for _, l := range limits {
		keys = append(keys, l.key)
	}
	return keys
}

// WithKeys returns the limits that this process has for keys.
func WithKeys(keys []string) (limits []*Limit) {
	for _, key := range keys {
		if l, ok := byKey.Load(key); ok {
			limits = append(limits, l.(*Limit))
		}
	}
	return limits
}
