package terminal

import "sync"

// maxMemo is the most results that a memo keeps. When full, it starts again.
const maxMemo = 4096

// memo returns f with its results remembered, for library calls that allocate
// or are slow. Every terminal shares the results, as they share the themes.
func memo[K comparable, V any](f func(K) V) func(K) V {
	var mu sync.RWMutex
	results := map[K]V{}
	return func(key K) V {
		mu.RLock()
		result, ok := results[key]
		mu.RUnlock()
		if ok {
			return result
		}
		result = f(key)
		mu.Lock()
		defer mu.Unlock()
		if len(results) == maxMemo {
			clear(results)
		}
		results[key] = result
		return result
	}
}
