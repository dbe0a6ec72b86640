package render

import "testing"

func TestCacheDrawsOnceAndStaysWithinItsBudget(t *testing.T) {
	c, draws := cache[int]{budget: 1000}, 0
	draw := func(key int) *canvas {
		draws++
		return newCanvas(nil, 9, 1+key%20, 0)
	}
	for key := range 200 {
		if first := c.get(key, draw); c.get(key, draw) != first || draws != key+1 {
			t.Fatalf("%d draws for %d keys", draws, key+1)
		}
		held := 0
		for _, drawing := range c.drawings {
			held += len(drawing.pixels)
		}
		if held > c.budget {
			t.Fatalf("holds %d bytes of a budget of %d", held, c.budget)
		}
	}
}

func TestPicturesSurviveTheTileCacheStartingAfresh(t *testing.T) {
	p := galleryBoards(t)["lost"]
	want := drawn(t, p)
	defer func(budget int) { tiles.budget = budget }(tiles.budget)
	tiles.budget, tiles.drawings = 20_000, nil
	if !samePicture(drawn(t, p), want) || tiles.used > tiles.budget {
		t.Errorf("the picture changed, or the cache grew to %d bytes", tiles.used)
	}
}
