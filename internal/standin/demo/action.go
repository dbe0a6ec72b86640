package demo

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// mostActionBytes has room for a picture that is over the bot's own limit, in base64.
const mostActionBytes = 24 << 20

// action is something that the visitor did.
type action struct {
	// Kind is "command", "say", "apps", "click", "pick" or "submit".
	Kind string `json:"kind"`
	// Text is a command as typed, a plain message, or the name of a message command.
	Text    string `json:"text,omitempty"`
	Message string `json:"message,omitempty"`
	// Edits says which version of the message the visitor saw.
	Edits    int      `json:"edits,omitempty"`
	CustomID string   `json:"custom_id,omitempty"`
	Values   []string `json:"values,omitempty"`
	// File goes with a command, a message or a form.
	File *upload `json:"file,omitempty"`
}

type upload struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// outcome is the part of the bot's answer that no view shows.
type outcome struct {
	Form discordsim.Form `json:"form,omitzero"`
	// Activity is the address of the one that the answer launched.
	Activity string `json:"activity,omitempty"`
}

// act does an action, and returns with the bot's first response.
func (w *world) act(out http.ResponseWriter, r *http.Request, s seat) error {
	var a action
	if err := json.NewDecoder(http.MaxBytesReader(out, r.Body, mostActionBytes)).Decode(&a); err != nil {
		return fmt.Errorf("read the action: %w", err)
	}
	w.acting.RLock()
	defer w.acting.RUnlock()
	todo, err := w.translate(s, a)
	if err != nil {
		return err
	}
	if a.File != nil {
		todo = todo.With(discordsim.File{Name: a.File.Name, Data: a.File.Data})
	}
	out.Header().Set("Content-Type", "application/json")
	exchange, err := w.sim.Do(s.user, s.place, todo)
	if errors.Is(err, discordsim.ErrSamePick) {
		// A page that was reloaded has forgotten the pick. Discord's client says nothing either.
		return json.NewEncoder(out).Encode(outcome{})
	}
	if err != nil {
		return err
	}
	var reply discordsim.Reply
	if a.Kind != "say" { // Plain text is owed no answer.
		if reply, err = exchange.First(r.Context()); err != nil {
			return err
		}
	}
	if reply.Callback == discordsim.OpenForm {
		w.openForm(s, reply.Form)
	}
	answer := outcome{Form: reply.Form}
	if reply.Callback == discordsim.LaunchActivity {
		if answer.Activity, err = w.openActivity(reply.Activity); err != nil {
			return err
		}
	}
	return json.NewEncoder(out).Encode(answer)
}

func (w *world) translate(s seat, a action) (discordsim.Action, error) {
	switch a.Kind {
	case "command":
		return w.readCommand(s, a.Text, a.File)
	case "say":
		return discordsim.Say(a.Text), nil
	case "apps":
		m, err := w.message(s, a.Message)
		return discordsim.RunOn(m, a.Text), err
	case "click", "pick":
		m, err := w.message(s, a.Message)
		if err == nil && a.Edits < m.Edits && !m.Offers(a.CustomID) {
			err = discordsim.ErrControlGone
		}
		return useControl(m, a), err
	case "submit":
		form, err := w.form(s, a.CustomID)
		return discordsim.Submit(form, a.Values...), err
	default:
		return discordsim.Action{}, errors.New("kind is command, say, apps, click, pick or submit")
	}
}

func useControl(m discordsim.Message, a action) discordsim.Action {
	switch {
	case a.Edits < m.Edits:
		// An edit overtook the press and left its ID, though perhaps disabled or with other options.
		return discordsim.Raw(m, a.CustomID, a.Values...)
	case a.Kind == "click":
		return discordsim.Click(m, a.CustomID)
	default:
		return discordsim.Pick(m, a.CustomID, a.Values...)
	}
}
