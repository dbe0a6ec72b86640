package bot

import (
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// player is a person in a place. Each action takes a second, and returns when its turn has ended.
type player struct {
	simtest.Client
	w *world
}

func (w *world) join(name string) player { return player{w.Client(w.NewUser(name), w.server), w} }

func (p player) in(place *discordsim.Place) player { return player{p.In(place), p.w} }

func (p player) inDM() player { return player{p.InDM(), p.w} }

func (p player) do(action discordsim.Action) answered {
	p.w.t.Helper()
	p.w.Advance(time.Second)
	pending := p.Start(action)
	p.w.turnEnds()
	reply := pending.Reply()
	if reply.Callback == discordsim.UpdateMessage {
		reply.Message = reply.Updated // a follower's older edit can land after it, and is corrected only after the turn
	}
	return reply
}

func (p player) slash(line string) message {
	p.w.t.Helper()
	return p.do(discordsim.Slash(line)).Last()
}

func (p player) say(text string) message {
	p.w.t.Helper()
	return p.do(discordsim.Say(text)).Last()
}

func (p player) click(m message, button string) message {
	p.w.t.Helper()
	return p.do(discordsim.Click(m, button)).Last()
}

func (p player) pick(m message, menu string, picks ...string) message {
	p.w.t.Helper()
	return p.do(discordsim.Pick(m, menu, picks...)).Last()
}

func (p player) raw(m message, customID string, values ...string) message {
	p.w.t.Helper()
	return p.do(discordsim.Raw(m, customID, values...)).Last()
}

// overtaken is a press that Discord took just before an edit removed its button.
func (p player) overtaken(m message, button string) message {
	p.w.t.Helper()
	control, err := m.Button(button)
	if err != nil {
		p.w.t.Fatal(err)
	}
	return p.raw(m, control.CustomID)
}

// fill opens a board's form and sends it.
func (p player) fill(m message, values ...string) message {
	p.w.t.Helper()
	return p.do(discordsim.Submit(p.do(discordsim.Click(m, "Type")).Form, values...)).Last()
}

func (p player) words() locale.Words { return locale.For(p.Locale) }

// accept takes up a challenge and gives the board, which a word to the challenger follows.
func (p player) accept(challenge message) message {
	p.w.t.Helper()
	return p.do(discordsim.Click(challenge, "Accept")).Message
}
