package suite

import "sync"

// A table is a map that many goroutines may use. Its keys are pointers. They
// are kept as any, which is not a comparable type argument before Go 1.20.
type table[K, V any] struct {
	mu      sync.Mutex
	entries map[any]V
}

// swap stores value and returns what it has replaced, if anything.
func (t *table[K, V]) swap(key K, value V) (old V, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.entries == nil {
		t.entries = map[any]V{}
	}
	old, ok = t.entries[key]
	t.entries[key] = value
	return old, ok
}

func (t *table[K, V]) delete(key K) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.entries, key)
}
