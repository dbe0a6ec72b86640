package discord

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
)

// respond answers the next interaction, and gives it with what the player sees.
func (r *rig) respond(action discordsim.Action, response Response) (*Interaction, discordsim.Reply) {
	r.t.Helper()
	pending := r.alice.Start(action)
	i := r.next()
	_, err := r.Answer(r.t.Context(), i, response)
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
	receipt, err := r.FollowUp(t.Context(), i.Token(), Message{Content: "<@" + r.alice.ID.String() + ">", Ping: ID(r.alice.ID)})
	r.must(err)
	if pings := r.alice.Last().Pings; !slices.Equal(pings, []discordsim.ID{r.alice.ID}) {
		t.Errorf("the follow-up pings %v", pings)
	}
	r.must(r.DeleteFollowUp(t.Context(), i.Token(), receipt.Message))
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
		_, err := r.Answer(t.Context(), i, saying("here"))
		r.must(err)
		if got := (facts{i.InstalledHere(), i.InBotDM(), i.ManagesServer()}); got != want || i.Asker().Name() != "Alice" || i.ChannelID != ID(player.Place.ID) {
			t.Errorf("in a place of kind %v: got %+v from %+v, want %+v", player.Place.Kind, got, i.Asker(), want)
		}
	}
}

func TestOnlyPeopleAreHeardInADM(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	alice := r.alice.InDM()
	for _, text := range []string{"c4", "d5"} {
		if seen := alice.Messages(); len(seen) > 0 {
			alice.Start(discordsim.Pin(seen[0]))
		}
		alice.Start(discordsim.Say(text))
		m := receive(t, r.messages)
		if m.Content != text || m.Author.ID != ID(alice.ID) {
			t.Fatalf("heard %+v, want %q", m, text)
		}
		_, err := r.Send(t.Context(), m.ChannelID, Message{Content: "which the gateway echoes", Private: true})
		r.must(err)
	}
}

func TestAReceiptTellsOfAReplyForcedPrivate(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	guest, unannounced := r.alice.In(r.sim.NewServerWithoutBot()), r.alice.In(r.sim.NewServerWithoutBot())
	barred, muted := guest, guest
	barred.NoExternalApps, muted.CannotPost = true, true
	r.sim.ForcePrivate(unannounced.Place, true)
	for player, want := range map[simtest.Client][2]bool{guest: {}, barred: {true, true}, muted: {true, true}, unannounced: {false, true}} {
		for _, fault := range []discordsim.Fault{{}, answerLost} {
			r.sim.FailNext(discordsim.Respond, fault)
			_, i := r.command(player)
			receipt, err := r.Answer(t.Context(), i, Response{Callback: NewMessage, Message: Message{Content: "duel"}, WantID: true})
			if got := [2]bool{i.ForcesPrivate(), receipt.Private}; err != nil || got != want {
				t.Errorf("%+v: foretold and found %v, %v; want %v", player.User, got, err, want)
			}
		}
	}
}

func TestARejectedResponseCanStillCount(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	r.sim.FailNext(discordsim.Respond, discordsim.Fault{Reject: discordsim.BlockedByAutoMod, Counts: true})
	pending, i := r.command(r.alice)
	if _, err := r.Answer(t.Context(), i, saying("board")); !IsRejected(err) || !IsSurelyRefused(err) {
		t.Fatalf("the first response gave %v", err)
	}
	if _, err := r.Answer(t.Context(), i, saying("why")); !IsAlreadyAcknowledged(err) {
		t.Fatalf("the second response gave %v", err)
	}
	_, err := r.FollowUp(t.Context(), i.Token(), Message{Content: "why"})
	r.must(err)
	if reply := pending.Wait(); !reply.Rejected || reply.Last().Content != "why" {
		t.Errorf("the player got %+v", reply)
	}
}

func TestChannelRoutesNeedTheirPermissions(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	picture := Message{File: &File{Name: "board.png", Data: []byte("picture")}}
	for denied, isWanted := range map[discordsim.Permissions]func(error) bool{
		discordsim.ViewChannel: IsNoAccess, discordsim.SendMessages: IsMissingPermission, discordsim.AttachFiles: IsMissingPermission,
		0: func(err error) bool { return err == nil },
	} {
		r.sim.Deny(r.alice.Place, denied)
		if _, err := r.Send(t.Context(), ID(r.alice.Place.ID), picture); !isWanted(err) {
			t.Errorf("without %d: %v", denied, err)
		}
		i, _ := r.respond(discordsim.Slash("/open"), Response{Callback: NewMessage, Message: picture})
		if i.ReachesChannel() != (denied != discordsim.ViewChannel) || i.MayInChannel(SendMessages|AttachFiles) != (denied == 0) {
			t.Errorf("without %d the interaction says %d", denied, i.AppPermissions)
		}
	}
	r.sim.DeleteChannel(r.alice.Place)
	if _, err := r.Send(t.Context(), ID(r.alice.Place.ID), picture); !IsUnknownChannel(err) {
		t.Errorf("in a deleted channel: %v", err)
	}
}

func TestEveryKindOfMessageCanBeEditedLater(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	first, token := r.answered(r.alice)
	second, err := r.FollowUp(t.Context(), token, Message{Content: "second", Private: true})
	r.must(err)
	_, err = r.Edit(t.Context(), ID(first.Place.ID), ID(first.ID), Message{Content: "by channel", Components: []Component{Row(LinkButton("https://example.com/#secret", "", "Open"))}})
	r.must(err)
	_, err = r.EditFollowUp(t.Context(), token, second.Message, Message{Content: "by token"})
	r.must(err)
	r.wantSeen("by channel", "by token")
	if link := r.alice.Messages()[0].Buttons()[0]; link.Style != discordsim.Link || link.URL != "https://example.com/#secret" {
		t.Errorf("the link is %+v", link)
	}
}

func TestATouchFreesAMenuAndChangesNothing(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	menu := Row(Menu("/level", "Level", 1, []MenuOption{{Label: "Mini", Value: "mini"}}))
	_, reply := r.respond(discordsim.Slash("/open"), Response{Callback: NewMessage, Message: Message{
		Content: "<@" + r.alice.ID.String() + ">", Components: []Component{menu}, File: &File{Name: "board.png", Data: []byte("picture")},
	}})
	for range 2 {
		i, _ := r.respond(discordsim.Pick(reply.Message, "/level", "mini"), Response{Callback: DeferredUpdate})
		r.must(r.TouchOriginal(t.Context(), i.Token()))
	}
	if now := r.alice.Last(); now.String() != reply.Message.String() || len(now.Pings) != 0 {
		t.Errorf("the message became %v", now)
	}
}
