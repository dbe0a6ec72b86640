package screen

import (
	"slices"
	"testing"
)

func TestAListFillsItsFirstMenusAndLeavesNoStray(t *testing.T) {
	for items, want := range map[int][]int{0: nil, 1: {1}, 25: {25}, 26: {21, 5}, 30: {25, 5}, 50: {25, 25}, 77: {25, 25, 22, 5}} {
		var sizes []int
		for _, menu := range inMenus(make([]int, items)) {
			sizes = append(sizes, len(menu))
		}
		if !slices.Equal(sizes, want) {
			t.Errorf("%d items go in menus of %v, want %v", items, sizes, want)
		}
	}
}
