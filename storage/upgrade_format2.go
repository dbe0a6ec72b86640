package storage

import (
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/minesweeper/minesweeper/engine/match"
)

func upgradeToFormat2(tx *bolt.Tx, limit int) error {
	if !upgradeBegun(tx) {
		if err := createBuckets(tx, strikesBucket, serversBucket); err != nil {
			return err
		}
	}
	return runPasses(tx, limit,
		pass{gamesBucket, (*txn).upgradeGame}, pass{entriesBucket, (*txn).upgradeEntry}, pass{profilesBucket, (*txn).upgradeProfile})
}

// upgradeGame gives a format 1 game's seats their roles, and names the game in
// the entries that it earned. Those are its player's entries of the same instant.
func (t *txn) upgradeGame(k key) error {
	game := number(k)
	h, err := t.heading(game)
	if err != nil {
		return nil //nolint:nilerr // a damaged game stays as it is, and costs nothing else
	}
	t.upgradeSeats(game, h)
	if h.state != match.Won || !h.mode.Rules().Ranked {
		return nil
	}
	earned := slices.DeleteFunc(t.keys(entriesBucket, idKey(h.players[0])), func(entry key) bool {
		if len(entry) != entryKeySize {
			return true // damaged
		}
		table, held := parseEntryKey(entry)
		return table.contest() == match.Duels || !held.time().Equal(h.touched)
	})
	if len(earned) == 0 {
		return nil
	}
	if g, err := t.game(game); err == nil {
		for _, entry := range earned {
			t.putEntry(entry, win{game, g.Match.Score().ThreeBV})
		}
	}
	return nil
}

// upgradeEntry gives a format 1 daily entry its points, so that it counts in the first season.
func (t *txn) upgradeEntry(k key) error {
	if len(k) != entryKeySize {
		return nil // damaged
	}
	if table, held := parseEntryKey(k); table.contest() == match.Dailies {
		rank := 1 + slices.Index(t.podium(table), held.player())
		t.addPoints(table.season(), held.player(), match.ClearPoints+match.RankBonus(rank), held.time())
	}
	return nil
}

// upgradeProfile keeps the look of a player who chose menus and no display.
// That was an emoji board in format 1, and would now be a picture.
func (t *txn) upgradeProfile(k key) error {
	p := match.Player(number(k))
	if stored := t.profile(p); stored.Controls != Menus || stored.Display != "" {
		return nil
	}
	_, err := t.changeProfile(Actor{Player: p}, func(profile *Profile) { profile.Display = Emoji })
	return err
}
