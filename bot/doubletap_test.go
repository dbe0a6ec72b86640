package bot

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
)

func TestAPressLeavesMemoryOnlyWhenItIsOld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const player, second = 7, discord.ID(1000 << 22)
		var taps doubleTaps
		press := func(id discord.ID) {
			taps.isSecond(&discord.Interaction{ID: id, Type: discord.ComponentUsed, User: discord.User{ID: player}, Message: &discord.Posted{ID: 1}})
		}
		held := func() (id discord.ID) {
			synctest.Wait()
			taps.counted.Update(player, func(last *countedPress) { id = last.id })
			return id
		}
		press(second)
		time.Sleep(time.Second)
		press(2 * second)

		time.Sleep(pressKept - time.Second)
		if got := held(); got != 2*second {
			t.Errorf("when the first press grew old, the press held was %d, want the second", got)
		}
		time.Sleep(time.Second)
		if got := held(); got != 0 {
			t.Errorf("press %d is still held", got)
		}
	})
}
