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
		note := func(id discord.ID) {
			taps.note(&request{interaction: &discord.Interaction{ID: id, Type: discord.ComponentUsed, User: discord.User{ID: player}, Message: &discord.Posted{ID: 1}}})
		}
		held := func() (p *press) {
			synctest.Wait()
			taps.latest.Update(player, func(latest **press) { p = *latest })
			return p
		}
		note(second)
		time.Sleep(time.Second)
		note(2 * second)

		time.Sleep(pressKept - time.Second)
		if got := held(); got == nil || got.id != 2*second {
			t.Errorf("when the first press grew old, the press held was %v, want the second", got)
		}
		time.Sleep(time.Second)
		if got := held(); got != nil {
			t.Errorf("press %d is still held", got.id)
		}
	})
}
