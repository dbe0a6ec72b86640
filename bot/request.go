package bot

import (
	"context"
	"time"

	"github.com/minesweeper/minesweeper/bot/internal/delivery"
	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
)

// request is a command, a press, a form or a DM, in one shape.
type request struct {
	// ctx bounds the handler's work. It ends before replyCtx, which bounds the calls to Discord.
	ctx, replyCtx context.Context
	id            discord.ID
	received      time.Time
	// who has no Locale for a DM, which does not tell. Its time is Discord's, so a queue here costs the player nothing.
	who   play.Request
	words locale.Words

	// interaction is nil for a DM, which has text and files.
	interaction *discord.Interaction
	text        string
	files       []discord.Attachment
	path        screen.Path

	answer *delivery.Answer
	press  *press
	// turnedAway marks a request that the bot is too busy for.
	turnedAway bool
	// ifHidden is set where other people must see the reply. It is what to say if Discord hides that from them.
	ifHidden *refusal
}

func (b *Bot) fromInteraction(i *discord.Interaction) *request {
	asker := i.Asker()
	r := &request{
		id: i.ID, received: time.Now(), words: locale.For(i.Locale), interaction: i,
		who: play.Request{
			Player: match.Player(asker.ID), Name: asker.Name(), Locale: i.Locale,
			ID: uint64(i.ID), At: i.ID.Time(), Guild: uint64(i.GuildID), Channel: uint64(i.ChannelID),
			Pressed: i.Message != nil, OwnDM: i.InBotDM(), FromPrivate: i.Message != nil && i.Message.Private(),
			CannotPost: !i.MayInChannel(i.Channel.PostingPermission()),
		},
	}
	r.path, _ = screen.ParsePath(i.Data.CustomID) // the zero path has no route
	r.answer = b.courier.Answer(i)
	return r
}

func (b *Bot) fromDirectMessage(m *discord.DirectMessage) *request {
	return &request{
		id: m.ID, received: time.Now(), words: locale.For(""), text: m.Content, files: m.Attachments,
		who: play.Request{
			Player: match.Player(m.Author.ID), Name: m.Author.Name(),
			ID: uint64(m.ID), At: m.ID.Time(), Channel: uint64(m.ChannelID), OwnDM: true,
		},
		answer: b.courier.AnswerDM(m),
	}
}

func (r *request) player() match.Player { return r.who.Player }

// pressed is the message whose control was used, if one was.
func (r *request) pressed() *discord.Posted {
	if r.interaction == nil {
		return nil
	}
	return r.interaction.Message
}

func (r *request) pressedPrivately() bool { return r.who.FromPrivate }

func (r *request) inBotDM() bool { return r.who.OwnDM }

// needOthers refuses a game that other people must see, where Discord would hide it from them.
func (r *request) needOthers() error { return r.needPublic(errForcedPrivate) }

// needPublic gives the refusal if Discord will surely hide the reply from others. If it does so unforeseen, the refusal follows the reply.
func (r *request) needPublic(ifHidden refusal) error {
	r.ifHidden = &ifHidden
	if r.answer.ForcedPrivate() {
		return ifHidden
	}
	return nil
}

// picks gives a menu's picks, or else the argument of a button's path.
func (r *request) picks() []string {
	if values := r.interaction.Data.Values; len(values) > 0 {
		return values
	}
	return []string{r.path.Arg}
}

func (r *request) pick() string { return r.picks()[0] }

// option gives a command's option, or the zero value if it was left out.
func option[T any](r *request, name string) T {
	value, _ := discord.Option[T](r.interaction.Data, name)
	return value
}

// reply is what a handler wants shown.
type reply struct {
	message discord.Message
	// inPlace puts the message where the pressed one is.
	inPlace bool
	// before, if set, replaces the pressed message, and the message then follows it.
	before *delivery.Reply
	// aside follows the message.
	aside *discord.Message
	// refused marks an answer that does not do what was asked.
	refused bool
	form    *discord.Modal
	// game and revision are set for a board or a panel.
	game, revision uint64
	// panel marks a player's own controls for a shared board.
	panel bool
	// rearranges marks a board or a race that is drawn in place with other controls than it had.
	rearranges bool
	// nothing answers a press by leaving everything as it is.
	nothing bool
	// after, if set, is told what became of the message once it has been tried.
	after func(context.Context, delivery.Outcome)
}

func post(message discord.Message) (reply, error) { return reply{message: message}, nil }

func replace(message discord.Message) (reply, error) {
	return reply{message: message, inPlace: true}, nil
}

func (out reply) forDelivery() delivery.Reply {
	return delivery.Reply{Message: out.message, InPlace: out.inPlace, Game: out.game, Revision: out.revision, Panel: out.panel, Aside: out.aside}
}
