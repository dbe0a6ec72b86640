package bot

import (
	"cmp"
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/storage"
)

func idOf(p match.Player) discord.ID { return discord.ID(p) }

// self is the bot as a player. A bot's user has its application's ID.
func self(r *request) match.Player { return match.Player(r.interaction.ApplicationID) }

func (b *Bot) duel(r *request) (reply, error) {
	opponent := match.Player(option[discord.ID](r, "opponent"))
	switch {
	case opponent == self(r), opponent == r.player():
	case r.interaction.Data.Resolved.Users[idOf(opponent)].Bot:
		return reply{}, refusal{key: "refuse.other-bot"}
	case r.inBotDM() && opponent != 0:
		return reply{}, refusal{key: "refuse.duel-in-dm"}
	case r.inBotDM():
		opponent = self(r)
	}
	m, err := b.challenge(r, cmp.Or(option[engine.Level](r, "level"), engine.Beginner), opponent)
	if err != nil {
		return reply{}, err
	}
	return b.begin(r, newGame(r, m, storage.Look{}, false), storage.Look{})
}

// challenge makes the asker's challenge, which the bot accepts at once.
func (b *Bot) challenge(r *request, level engine.Level, opponent match.Player) (*match.Match, error) {
	if match.DuelSpec(level).Mines == 0 {
		return nil, errUnknownControl
	}
	if opponent != self(r) {
		if err := r.needOthers(); err != nil {
			return nil, err
		}
	}
	m, err := match.Challenge(level, r.player(), opponent, opponent == self(r), r.at())
	if err != nil || opponent != self(r) {
		return m, err
	}
	if err := m.Accept(opponent, r.at(), b.dealer.random()); err != nil {
		return nil, err
	}
	return m, b.playBotTurn(r, m)
}

// playBotTurn picks the likeliest mine until the turn passes. It sees only the view.
func (b *Bot) playBotTurn(r *request, m *match.Match) error {
	const botSeat = 1
	for m.State() == match.Running && m.Standing().AgainstBot && m.Standing().Turn == botSeat {
		view := m.View()
		analysis, err := solver.Analyze(view)
		if errors.Is(err, solver.ErrTooHard) {
			analysis.Probability = make([]float64, len(view.Tiles))
		} else if err != nil {
			return err
		}
		best := -1
		for _, i := range b.dealer.random().Perm(len(view.Tiles)) {
			if view.Tiles[i] == engine.Covered && (best < 0 || analysis.Probability[i] > analysis.Probability[best]) {
				best = i
			}
		}
		pick := []engine.Move{{Action: engine.Open, Cell: view.CellAt(best)}}
		if _, err := m.Play(m.Players()[botSeat], r.at(), pick, nil); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bot) accept(r *request) (reply, error) {
	return b.change(r, r.path.Game, func(t *table) error { return b.acceptAt(r, t) })
}

func (b *Bot) acceptAt(r *request, t *table) error {
	if t.match.State() == match.Running && t.match.Admits(r.player()) {
		return lookOnly(t) // a double tap, or a lost reply
	}
	return forChallenge(t.match.Accept(r.player(), r.at(), b.dealer.random()))
}

func (b *Bot) cancel(r *request) (reply, error) {
	return b.change(r, r.path.Game, func(t *table) error { return forChallenge(t.match.Cancel(r.player(), r.at())) })
}

func forChallenge(err error) error {
	if errors.Is(err, match.ErrNotYours) {
		return refusal{key: "refuse.not-your-challenge"}
	}
	return err
}

// playBot lets a challenger whom nobody has answered play the bot instead.
func (b *Bot) playBot(r *request) (reply, error) {
	return b.change(r, r.path.Game, func(t *table) (err error) {
		switch {
		case t.match.State() != match.Invited:
			return match.ErrAnswered
		case t.match.Players()[0] != r.player():
			return forChallenge(match.ErrNotYours)
		}
		t.match, err = b.challenge(r, t.match.Settings().Level, self(r))
		t.Game.Match = t.match
		return err
	})
}

func (b *Bot) claim(r *request) (reply, error) {
	return b.onGame(r, func(t *table) error {
		switch err := t.match.ClaimWin(r.player(), r.at()); {
		case errors.Is(err, match.ErrTooSoon):
			return refusal{"refuse.too-soon", locale.Args{"When": locale.Relative(t.match.Touched().Add(match.Patience))}}
		case errors.Is(err, match.ErrNotYourTurn):
			return outOfDate{refusal{key: "refuse.claim-on-turn"}}
		default:
			return err
		}
	})
}

// errRematchStands stops a second rematch while the first is open or running.
var errRematchStands = errors.New("a rematch stands")

// rematch challenges the other player. When both press it, the second accepts.
func (b *Bot) rematch(r *request) (reply, error) {
	var standing uint64
	out, err := b.change(r, r.path.Game, func(t *table) error {
		seat := slices.Index(t.match.Players(), r.player())
		switch {
		case t.match.Settings().Mode != match.Duel || !t.match.Over():
			return errUnknownControl
		case seat < 0:
			return notYours(t.match)
		}
		if sequel, err := b.store.Game(t.Game.Sequel); err == nil && !sequel.Match.Over() {
			standing = sequel.ID
			return errRematchStands
		}
		m, err := b.challenge(r, t.match.Settings().Level, t.match.Players()[1-seat])
		if err == nil {
			t.sequel = newGame(r, m, t.Game.Look, false)
		}
		return err
	})
	if !errors.Is(err, errRematchStands) {
		return out, err
	}
	return b.change(r, standing, func(t *table) error {
		if t.anew = true; t.match.Players()[0] == r.player() {
			return lookOnly(t)
		}
		return b.acceptAt(r, t)
	})
}
