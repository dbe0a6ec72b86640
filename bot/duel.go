package bot

import (
	"cmp"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// self is the bot as a player. A bot's user has its application's ID.
func self(r *request) match.Player { return match.Player(r.interaction.ApplicationID) }

func (b *Bot) duel(r *request) (reply, error) {
	named := option[discord.ID](r, "opponent")
	opponent := match.Player(named)
	switch {
	case opponent == self(r), opponent == r.player():
	case r.interaction.Data.Resolved.Users[named].Bot:
		return reply{}, refusal{key: "refuse.other-bot"}
	case r.inBotDM() && opponent != 0:
		return reply{}, refusal{key: "refuse.duel-in-dm"}
	case r.inBotDM():
		opponent = self(r)
	default:
		if err := r.needOthers(); err != nil {
			return reply{}, err
		}
	}
	r.answer.ExpectPublic(true)
	level := cmp.Or(option[engine.Level](r, "level"), engine.Beginner)
	return b.showResult(r, showing{})(b.games.Challenge(r.who, level, play.Opponent{Player: opponent, Bot: opponent == self(r)}))
}

func (b *Bot) accept(r *request) (reply, error) {
	turn, err := b.games.Accept(r.who, r.path.Game)
	return b.showAccepted(r, turn, err)
}

// showAccepted tells the challenger too, if the duel has just begun.
func (b *Bot) showAccepted(r *request, turn play.Turn, err error) (reply, error) {
	out, err := b.showResult(r, showing{})(turn, err)
	if err == nil && turn.Accepted {
		out.aside = new(screen.Accepted(locale.For(turn.Locale), turn.Snapshot))
	}
	return out, err
}

func (b *Bot) cancel(r *request) (reply, error) {
	return b.showResult(r, showing{})(b.games.Cancel(r.who, r.path.Game))
}

func (b *Bot) playBot(r *request) (reply, error) {
	return b.showResult(r, showing{rearranges: true})(b.games.PlayBot(r.who, r.path.Game, self(r)))
}

func (b *Bot) claim(r *request) (reply, error) {
	return b.showResult(r, showing{})(b.games.Claim(r.who, r.path.Game))
}

// rematch leaves a challenge that is already waiting as it is, with its ping.
func (b *Bot) rematch(r *request) (reply, error) {
	if err := b.needOthersForNext(r); err != nil {
		return reply{}, err
	}
	turn, err := b.games.Rematch(r.who, r.path.Game)
	if err == nil && !turn.Started && turn.State == match.Invited {
		return post(screen.Notice(r.words.Say("duel.rematch-sent")))
	}
	return b.showAccepted(r, turn, err)
}
