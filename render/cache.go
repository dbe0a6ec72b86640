package render

import "sync"

// cache keeps finished drawings, which nobody may change afterwards. When their pixels
// pass the budget it starts afresh: that is rare, and the busy ones are soon back.
type cache[K comparable] struct {
	budget int // in bytes

	mu       sync.RWMutex
	drawings map[K]*canvas
	used     int
}

// get gives the drawing for key, making it if need be. draw may itself call get.
func (c *cache[K]) get(key K, draw func(K) *canvas) *canvas {
	c.mu.RLock()
	drawing := c.drawings[key]
	c.mu.RUnlock()
	if drawing != nil {
		return drawing
	}
	drawing = draw(key)

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.drawings == nil || c.used+len(drawing.pixels) > c.budget {
		c.drawings, c.used = map[K]*canvas{}, 0
	}
	c.drawings[key] = drawing
	c.used += len(drawing.pixels)
	return drawing
}
