package suite

import "sync"

// A syncMap is a map that many goroutines may use. Its keys are pointers. They
// are kept as any, which is not a comparable type argument before Go 1.20.
type syncMap[K, V any] struct {
	mu      sync.Mutex
	entries map[any]V
}

// add stores value unless key has one already, and returns the value that key has now.
func (m *syncMap[K, V]) add(key K, value V) (current V, added bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if old, ok := m.entries[key]; ok {
		return old, false
	}
	if m.entries == nil {
		m.entries = map[any]V{}
	}
	m.entries[key] = value
	return value, true
}

func (m *syncMap[K, V]) delete(key K) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.entries, key)
}
