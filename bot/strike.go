package bot

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
)

// mayStrike is asked at every step, since the right can be taken away between them.
func (b *Bot) mayStrike(r *request, scope screen.Scope) error {
	switch {
	case scope == screen.Global && !slices.Contains(b.app.Owners, discord.ID(r.player())):
		return refusal{key: "strike.not-owner"}
	case scope == screen.Server && (r.who.Guild == 0 || !r.interaction.ManagesServer()):
		return refusal{key: "refuse.not-manager"}
	}
	return nil
}

func (b *Bot) pickStrike(r *request) (reply, error) {
	query, valid := screen.ParseQuery(r.pick())
	if !valid {
		return reply{}, errUnknownControl
	}
	if err := b.mayStrike(r, query.Scope); err != nil {
		return reply{}, err
	}
	table, err := b.readTable(r, query)
	if err != nil {
		return reply{}, err
	}
	list, err := b.readStrikes(r, query.Scope, 0)
	if err != nil {
		return reply{}, err
	}
	return post(table.StrikePanel(list))
}

func (b *Bot) readStrikes(r *request, scope screen.Scope, page int) (screen.StrikeList, error) {
	strikes, err := b.games.Strikes(scope.Guild(r.who.Guild), page, screen.PageSize)
	return screen.StrikeList{Words: r.words, Scope: scope, Strikes: strikes}, err
}

func (b *Bot) showStrikes(r *request) (reply, error) {
	scope, arg := screen.CutScope(r.path.Arg)
	if err := b.mayStrike(r, scope); err != nil {
		return reply{}, err
	}
	page, err := strconv.Atoi(arg)
	if err != nil || page < 0 {
		return reply{}, errUnknownControl
	}
	list, err := b.readStrikes(r, scope, page)
	if err != nil {
		return reply{}, err
	}
	return replace(list.Message())
}

// strikeTarget reads whom a control means, and on which tables, from someone who may strike there.
func (b *Bot) strikeTarget(r *request) (screen.Scope, play.Listed, error) {
	scope, _ := screen.CutScope(r.path.Arg)
	if err := b.mayStrike(r, scope); err != nil {
		return scope, play.Listed{}, err
	}
	_, picked := screen.CutScope(r.pick())
	id, err := strconv.ParseUint(picked, 10, 64)
	if err != nil || id == 0 {
		return scope, play.Listed{}, errUnknownControl
	}
	target, err := b.games.Listed(scope.Guild(r.who.Guild), match.Player(id))
	return scope, target, err
}

func (b *Bot) askStrike(r *request) (reply, error) {
	scope, target, err := b.strikeTarget(r)
	if err != nil {
		return reply{}, err
	}
	// Someone picked from the member list goes by the name that was picked.
	target.Name = cmp.Or(r.interaction.Data.Resolved.Users[discord.ID(target.Player)].Name(), target.Name)
	return replace(screen.ConfirmStrike(r.words, scope, target))
}

func (b *Bot) strike(r *request) (reply, error) {
	scope, target, err := b.strikeTarget(r)
	if err != nil {
		return reply{}, err
	}
	if err := b.games.Strike(scope.Guild(r.who.Guild), target.Player); err != nil {
		return reply{}, err
	}
	return b.listStrikesAfter(r, scope, "strike.done", target)
}

func (b *Bot) lift(r *request) (reply, error) {
	scope, target, err := b.strikeTarget(r)
	if err != nil {
		return reply{}, err
	}
	lifted, err := b.games.Lift(scope.Guild(r.who.Guild), target.Player)
	if err != nil {
		return reply{}, err
	}
	if !lifted {
		return b.listStrikesAfter(r, scope, "strike.not-struck", target)
	}
	return b.listStrikesAfter(r, scope, "strike.lifted", target)
}

func (b *Bot) listStrikesAfter(r *request, scope screen.Scope, key string, target play.Listed) (reply, error) {
	list, err := b.readStrikes(r, scope, 0)
	if err != nil {
		return reply{}, err
	}
	return replace(list.After(key, target).Message())
}

// strikeNotice tells a struck player in private why the win that they are shown
// earned no rank. It is nil for any other game or player.
func (b *Bot) strikeNotice(r *request, game play.Snapshot) *discord.Message {
	struck, err := b.games.StruckFrom(r.who, game)
	if err != nil {
		b.log.Error("look for a strike", "error", err) // the win is shown all the same
	}
	return screen.ToldOfStrike(r.words, struck)
}
