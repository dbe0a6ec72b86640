package discord

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func (r *rig) application() Application {
	r.t.Helper()
	app, err := r.Application(r.t.Context())
	r.must(err)
	return app
}

func TestApplicationEmojiOnControlsAndInText(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	app, channel := r.application(), ID(r.alice.Place.ID)
	var picture bytes.Buffer
	r.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 9, 9))))
	one, err := r.CreateEmoji(t.Context(), app, "n1", picture.Bytes())
	r.must(err)
	listed, err := r.Emoji(t.Context(), app)
	if stored, _ := r.sim.EmojiImage(discordsim.ID(one.ID)); err != nil || !slices.Equal(listed, []Emoji{one}) || !bytes.Equal(stored, picture.Bytes()) {
		t.Fatalf("listed %v, %v", listed, err)
	}
	board := Message{Content: strings.Repeat(one.String(), 80), Components: []Component{
		Row(Button("/dig", Grey, one.String(), "")),
		Row(Menu("/open", "Open", 1, []MenuOption{{Label: "A1", Value: "a1", Emoji: &one}})),
	}}
	_, err = r.Send(t.Context(), channel, board)
	r.must(err)
	if shown := r.alice.Last().Buttons()[0].Emoji; ID(shown.ID) != one.ID || shown.Name != "n1" {
		t.Errorf("the button shows %+v", shown)
	}
	r.sim.RemoveEmoji(discordsim.ID(one.ID))
	_, err = r.Send(t.Context(), channel, board)
	if !IsUnknownEmoji(err) {
		t.Errorf("a deleted emoji gave %v", err)
	}
}

func TestAPressCarriesItsMessagesControls(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	board := Message{V2: true, Components: []Component{
		Text("board"),
		Row(Button("/a", Blue, "🚩", ""), Button("/b", Red, "", "B").DisabledIf(true)),
		Row(Menu("/open", "Open", 1, []MenuOption{{Label: "A1", Value: "a1"}})),
	}}
	_, reply := r.respond(discordsim.Slash("/open"), Response{Callback: NewMessage, Message: board})
	form := Modal{CustomID: "/typed", Title: "Moves", Components: []Component{TextField("open", "Open", "", "", 3).Prefilled("字c4 d5")}}
	i, reply := r.respond(discordsim.Click(reply.Message, "/a"), Response{Callback: OpenModal, Modal: form})
	controls, err := i.Message.Controls()
	if err != nil || !reflect.DeepEqual(controls, board.Controls()) || len(controls) != 3 {
		t.Fatalf("got %+v, %v", controls, err)
	}
	if controls[0].Emoji.Name != "🚩" || !controls[1].Disabled || controls[2].CustomID != "/open" {
		t.Errorf("got %+v", controls)
	}
	if i, _ = r.respond(discordsim.Submit(reply.Form), Response{Callback: DeferredUpdate}); i.Data.Field("open") != "字c4" {
		t.Errorf("the prefilled field came back as %q", i.Data.Field("open"))
	}
}

func TestChannelAndRoleMenusResolveTheirPicks(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	daily, thread, role := r.sim.NewChannel(r.alice.Place), r.sim.NewThread(r.alice.Place), r.sim.NewRole(r.alice.Place, "Sweepers", true)
	panel := Message{Components: []Component{Row(ChannelMenu("/channel", "", ID(daily.ID), TextChannel)), Row(RoleMenu("/role", "", 0))}}
	redraw := Response{Callback: UpdateMessage, Message: panel}
	_, reply := r.respond(discordsim.Slash("/open"), Response{Callback: NewMessage, Message: panel})
	if offers := r.sim.Offers(reply.Message.Menus()[0], daily); len(offers) != 2 || offers[0].Default || !offers[1].Default {
		t.Errorf("beside thread %v, the menu offers %+v", thread.ID, offers)
	}
	i, _ := r.respond(discordsim.Pick(reply.Message, "/channel", daily.Name), redraw)
	if got, _ := i.Data.PickedChannel(); got != (Channel{ID(daily.ID), TextChannel, daily.Name}) {
		t.Errorf("picked %+v", got)
	}
	i, _ = r.respond(discordsim.Pick(reply.Message, "/role", "Sweepers"), redraw)
	if got, _ := i.Data.PickedRole(); got != (Role{ID: ID(role.ID), Name: "Sweepers", Mentionable: true, Position: 1}) {
		t.Errorf("picked %+v", got)
	}
	i, _ = r.respond(discordsim.Pick(reply.Message, "/role"), redraw)
	if got, picked := i.Data.PickedRole(); picked {
		t.Errorf("a cleared menu picked %+v", got)
	}
}

func TestAManagersCommandIsOfferedOnlyToThemInServers(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	r.must(r.RegisterCommands(t.Context(), r.application(), 0, []Command{{Name: "setup", Description: "Set up", Needs: ManageServer, ServersOnly: true}}))
	manager := r.alice.User
	manager.ManageServer = true
	got := []int{len(r.sim.Commands(r.alice.User, r.alice.Place))}
	for _, place := range []*discordsim.Place{r.alice.Place, r.sim.DM(manager), r.sim.NewServerWithoutBot()} {
		got = append(got, len(r.sim.Commands(manager, place)))
	}
	if !slices.Equal(got, []int{0, 1, 0, 0}) {
		t.Errorf("offered %v times", got)
	}
}

func TestAPostPingsItsRoleOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{})
	role := r.sim.NewRole(r.alice.Place, "Sweepers", false)
	send := func(wantPosts, wantPings int) {
		t.Helper()
		_, err := r.Send(Background(t.Context()), ID(r.alice.Place.ID), Message{Content: "<@&" + role.ID.String() + ">", PingRole: ID(role.ID), Nonce: "daily"})
		r.must(err)
		if posts, pings := len(r.alice.Messages()), len(r.alice.Last().PingedRoles); posts != wantPosts || pings != wantPings {
			t.Errorf("%d posts, the last with %d pings; want %d and %d", posts, pings, wantPosts, wantPings)
		}
	}
	send(1, 1)
	send(1, 1)
	r.sim.Advance(time.Hour)
	r.sim.Deny(r.alice.Place, discordsim.MentionEveryone)
	send(2, 0)
}

func TestThreadsHaveTheirOwnPermissionAndStates(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	thread := r.sim.NewThread(r.alice.Place)
	post := func() error {
		_, err := r.Send(t.Context(), ID(thread.ID), Message{Content: "post"})
		return err
	}
	r.sim.Deny(r.alice.Place, discordsim.SendInThreads)
	if err := post(); !IsMissingPermission(err) {
		t.Errorf("without the threads' permission: %v", err)
	}
	r.sim.Deny(r.alice.Place, discordsim.SendMessages)
	_, i := r.command(r.alice.In(thread))
	id, err := r.Answer(t.Context(), i, Response{Callback: NewMessage, Message: Message{Content: "board"}, WantID: true})
	if err != nil || !i.MayInChannel(i.Channel.PostingPermission()) {
		t.Errorf("in %+v the bot may do %d; %v", i.Channel, i.AppPermissions, err)
	}
	edit := func() error {
		_, err := r.Edit(t.Context(), ID(thread.ID), id.Message, Message{Content: "edit"})
		return err
	}
	r.sim.SetThread(thread, discordsim.Archived)
	if err := edit(); refusalOf(err).code != 50083 {
		t.Errorf("archived: %v", err)
	}
	r.must(post())
	r.must(edit())
	r.sim.SetThread(thread, discordsim.Locked)
	if !IsThreadLocked(post()) || !IsThreadLocked(edit()) {
		t.Error("a locked thread took a post or an edit")
	}
}

func TestTheLauncherReachesTheBotOnceItIsTheHandler(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordsim.Options{Portal: discordsim.Portal{Activities: true}})
	r.connect()
	byDiscord := r.alice.Do(discordsim.Launch()).Activity
	r.must(r.SetLaunchHandler(t.Context(), r.application(), BotLaunches))
	pending := r.alice.Start(discordsim.Launch())
	i := r.next()
	receipt, err := r.Answer(t.Context(), i, Response{Callback: LaunchActivity, WantID: true})
	r.must(err)
	if byBot := pending.Wait().Activity; !i.IsLaunch() || receipt.Activity == "" || receipt.Activity != byBot.Instance || byBot != byDiscord {
		t.Errorf("launched %+v and %+v, with receipt %+v", byDiscord, byBot, receipt)
	}
}

func TestAPickNamesItsUserAndWhoseMessageItIs(t *testing.T) {
	t.Parallel()
	r := connectedRig(t)
	bob := r.sim.Client(r.sim.NewUser("Bob"), r.alice.Place)
	panel := Message{Components: []Component{Row(UserMenu("/user", ""))}}
	r.respond(discordsim.Slash("/open"), Response{Callback: NewMessage, Message: panel})
	_, err := r.Send(t.Context(), ID(bob.Place.ID), panel)
	r.must(err)
	for n, asker := range []ID{ID(r.alice.ID), 0} {
		bob.Start(discordsim.Pick(bob.Messages()[n], "/user", "Bob"))
		i := r.next()
		_, err := r.Answer(t.Context(), i, Response{Callback: DeferredUpdate})
		if user := i.Data.Resolved.Users[ID(bob.ID)]; err != nil || user.ID != ID(bob.ID) || user.Name() != "Bob" || i.Message.Asker() != asker {
			t.Errorf("picked %+v on a message of %v, %v", user, i.Message.Asker(), err)
		}
	}
}
