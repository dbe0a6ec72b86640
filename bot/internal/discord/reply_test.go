package discord

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/internal/discordsim"
	"github.com/minesweeper/minesweeper/internal/discordsim/simtest"
)

// respond answers the next interaction, and gives it with what the player sees.
func (r *rig) respond(action discordsim.Action, response Response) (*Interaction, discordsim.Reply) {
	r.t.Helper()
	pending := r.alice.Start(action)
	i := r.next()
	_, err := r.Respond(r.t.Context(), i, response)
	r.must(err)
	return i, pending.First()
}

// discordgo's own types lose a press on a V2 message, and a form with labels.
func TestCommandsControlsAndFormsArriveWhole(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	board := Message{V2: true, Private: true, Components: []Component{
		Text("board"),
		Row(Button("/type", Grey, "", "Type")),
		Row(Menu("/flag", "Flag", MenuOptions, []MenuOption{{Label: "A1", Value: "a1"}, {Label: "B1", Value: "b1"}})),
		Row(Menu("/empty", "Nothing", 1, nil)),
	}}
	const typed = `c4 "t":"x`
	i, reply := r.respond(discordsim.Run("open", discordsim.Argument{Name: "cells", Value: typed}, discordsim.Argument{Name: "mines", Value: "7"}), Response{Callback: NewMessage, Message: board})
	cells, _ := Option[string](i.Data, "cells")
	mines, _ := Option[int](i.Data, "mines")
	if _, given := Option[bool](i.Data, "mines"); given || i.Type != CommandUsed || cells != typed || mines != 7 {
		t.Errorf("the command arrived as %+v", i.Data)
	}
	i, _ = r.respond(discordsim.Pick(reply.Message, "/flag", "a1", "b1"), Response{Callback: UpdateMessage, Message: board})
	if !slices.Equal(i.Data.Values, []string{"a1", "b1"}) || !i.Message.V2() || !i.Message.Private() || i.Message.ID != ID(reply.Message.ID) {
		t.Errorf("the pick arrived as %+v on %+v", i.Data, i.Message)
	}
	form := Modal{CustomID: "/typed", Title: "Moves", Components: []Component{TextField("open", "Open", "Cells", "c4", 100)}}
	_, reply = r.respond(discordsim.Click(reply.Message, "Type"), Response{Callback: OpenModal, Modal: form})
	i, _ = r.respond(discordsim.Submit(reply.Form, "d5"), Response{Callback: DeferredUpdate})
	if i.Type != ModalSent || i.Data.CustomID != "/typed" || i.Data.Field("open") != "d5" {
		t.Errorf("the form arrived as %+v", i.Data)
	}
}

func TestAnEditReplacesThePicture(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	var picture bytes.Buffer
	r.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 9, 9))))
	i, _ := r.respond(discordsim.Slash("/open"), Response{Callback: DeferredNew, Message: Message{Private: true}})
	for _, altText := range []string{"first", "second"} {
		_, err := r.EditOriginal(t.Context(), i.Token(), Message{File: &File{"board.png", altText, picture.Bytes()}})
		r.must(err)
		if m := r.alice.Last(); len(m.Files) != 1 || m.AltText() != altText || !bytes.Equal(m.Files[0].Data, picture.Bytes()) || !m.Private {
			t.Errorf("the %s picture shows as %v", altText, m)
		}
	}
	_, err := r.EditOriginal(t.Context(), i.Token(), Message{Content: "@everyone <@" + r.alice.ID.String() + ">"})
	r.must(err)
	if m := r.alice.Last(); len(m.Files) != 0 || len(m.Pings) != 0 {
		t.Errorf("text alone shows as %v, and pings %v", m, m.Pings)
	}
	id, err := r.FollowUp(t.Context(), i.Token(), Message{Content: "<@" + r.alice.ID.String() + ">", Ping: ID(r.alice.ID)})
	r.must(err)
	if pings := r.alice.Last().Pings; !slices.Equal(pings, []discordsim.ID{r.alice.ID}) {
		t.Errorf("the follow-up pings %v", pings)
	}
	r.must(r.DeleteFollowUp(t.Context(), i.Token(), id))
	r.must(r.DeleteOriginal(t.Context(), i.Token()))
	r.wantSeen()
}

func TestWhoAsksAndWhere(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	manager := r.alice
	manager.ManageServer = true
	type facts struct{ botIsMember, inBotDM, manages bool }
	for player, want := range map[simtest.Client]facts{
		r.alice:                                 {botIsMember: true},
		manager:                                 {botIsMember: true, manages: true},
		manager.InDM():                          {botIsMember: true, inBotDM: true},
		r.alice.In(r.sim.NewServerWithoutBot()): {},
		r.alice.In(r.sim.NewGroupDM(r.alice.User)): {},
	} {
		_, i := r.command(player)
		_, err := r.Respond(t.Context(), i, saying("here"))
		r.must(err)
		if got := (facts{i.BotIsMember(), i.InBotDM(), i.ManagesServer()}); got != want || i.Asker().Name() != "Alice" || i.ChannelID != ID(player.Place.ID) {
			t.Errorf("in a place of kind %v: got %+v from %+v, want %+v", player.Place.Kind, got, i.Asker(), want)
		}
	}
}

func TestOnlyPeopleAreHeardInADM(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	alice := r.alice.InDM()
	for _, text := range []string{"c4", "d5"} {
		alice.Start(discordsim.Say(text))
		m := receive(t, r.messages)
		if m.Content != text || m.Author.ID != ID(alice.ID) {
			t.Fatalf("heard %+v, want %q", m, text)
		}
		_, err := r.Send(t.Context(), m.ChannelID, Message{Content: "which the gateway echoes", Private: true})
		r.must(err)
	}
}
