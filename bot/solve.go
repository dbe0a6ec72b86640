package bot

import (
	"errors"
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
	"github.com/minesweeper/minesweeper/render"
)

const findSafeCell = "Find a safe cell"

var solveFeature = feature{
	commands:  solveCommands,
	onCommand: map[string]handler{"solve": solving((*Bot).solveFromOptions), findSafeCell: solving((*Bot).solveTarget)},
	onControl: map[screen.Verb]handler{
		screen.Nudge:        onPosition((*Bot).nudge),
		screen.ShowProof:    onPosition((*Bot).showProof),
		screen.TryCell:      onPosition((*Bot).tryCell),
		screen.ListCells:    onPosition((*Bot).listCells),
		screen.SetTotal:     byAsker((*Bot).askTotal),
		screen.CorrectCells: byAsker((*Bot).askCorrections),
		screen.SetWhole:     byAsker((*Bot).setWhole),
	},
	onForm: map[screen.Verb]handler{
		screen.Solve:        solving((*Bot).solveFromForm),
		screen.SetTotal:     byAsker((*Bot).setTotal),
		screen.CorrectCells: byAsker((*Bot).correctCells),
	},
}

func solveCommands() []discord.Command {
	onMessage := discord.Command{Type: discord.MessageCommand, Name: findSafeCell}
	_, onMessage.Names = locale.Everywhere("solve.name")
	return []discord.Command{
		command("solve", "solve.command",
			parameter(discord.AttachmentParameter, "image", "solve.option-image"),
			parameter(discord.StringParameter, "position", "solve.option-position"),
			integer("mines", "solve.option-mines", 1, engine.MaxColumns*engine.MaxRows-1)),
		onMessage,
	}
}

func solving(handle handler) handler {
	return func(b *Bot, r *request) (reply, error) {
		out, err := handle(b, r)
		return orUnsolved(r, out, err)
	}
}

// orUnsolved answers the refusals of a board from elsewhere, some of which have other words in a game.
func orUnsolved(r *request, out reply, err error) (reply, error) {
	if contest, ok := errors.AsType[*play.Contest](err); ok {
		return reply{message: screen.NoHelp(r.words, *contest), refused: true}, nil
	}
	if text, known := narrate.Unsolved(r.words, err); known {
		return reply{message: screen.Notice(text), refused: true}, nil
	}
	return out, err
}

// question is a board as a player sent it.
type question struct {
	files []discord.Attachment
	text  string
	// total is zero if none was given.
	total int
}

func (b *Bot) solveFromOptions(r *request) (reply, error) {
	q := question{r.interaction.Data.Uploads(), option[string](r, "position"), option[int](r, "mines")}
	if len(q.files) == 0 && q.text == "" {
		return reply{form: new(screen.SolveForm(r.words, q.total))}, nil
	}
	return b.solveOne(r, q)
}

func (b *Bot) solveFromForm(r *request) (reply, error) {
	total, err := typedTotal(r)
	if err != nil {
		return reply{}, err
	}
	return b.solveOne(r, question{r.interaction.Data.Uploads(), r.interaction.Data.Field(screen.PositionField), total})
}

// solveOne refuses to choose between a picture and a position.
func (b *Bot) solveOne(r *request, q question) (reply, error) {
	if len(q.files) > 0 && q.text != "" {
		return reply{}, refusal{key: "unsolved.both"}
	}
	return b.solve(r, q)
}

// solveTarget takes our own answer's position from its alt text, which also has the total and the corrections.
func (b *Bot) solveTarget(r *request) (reply, error) {
	target := r.interaction.Data.Target()
	if err := b.games.WhyNotSolve(r.who, screen.GameOn(target)); err != nil {
		return reply{}, err
	}
	if position, ours := screen.PositionOn(target); ours {
		return b.answerPosition(r, position)
	}
	return b.solve(r, question{files: target.Attachments, text: target.Content})
}

func (b *Bot) solve(r *request, q question) (reply, error) {
	r.answer.ExpectPublic(true)
	position, err := b.readQuestion(r, q)
	if err == nil && q.total != 0 {
		position, err = position.WithTotal(q.total)
	}
	if err != nil {
		return reply{}, err
	}
	return b.answerPosition(r, position)
}

// readQuestion reads the first picture, or else the text, or else the first file, whose type Discord need not know.
func (b *Bot) readQuestion(r *request, q question) (read.Position, error) {
	if i := slices.IndexFunc(q.files, discord.Attachment.IsImage); i >= 0 {
		return b.readPicture(r, q.files[i])
	}
	position, err := b.games.ReadText(r.ctx, r.who, q.text)
	if errors.Is(err, read.ErrNoBoard) && len(q.files) > 0 {
		return b.readPicture(r, q.files[0])
	}
	return position, err
}

func (b *Bot) readPicture(r *request, file discord.Attachment) (read.Position, error) {
	release, admitted := b.pictures.take(r.player())
	if !admitted && b.pictures.holds(r.player()) {
		return read.Position{}, refusal{key: "unsolved.under-way"}
	} else if !admitted {
		return read.Position{}, errBusy
	}
	defer release()
	data, err := b.client.Download(r.ctx, file, read.MaxBytes)
	if errors.Is(err, discord.ErrTooLarge) {
		return read.Position{}, read.ErrFileTooLarge
	} else if err != nil {
		b.log.Info("a picture was not read", "error", err)
		return read.Position{}, refusal{key: "unsolved.download"}
	}
	return b.games.ReadPicture(r.ctx, data)
}

// answerPosition posts the answer, or puts it in place of the one that was amended. What only the asker could see stays so.
func (b *Bot) answerPosition(r *request, position read.Position) (reply, error) {
	solved, err := b.solved(r, position)
	if err != nil {
		return reply{}, err
	}
	message, err := solved.Answer(r.player())
	message.Private = r.interaction != nil && r.interaction.Data.Target().Private()
	return reply{message: message, inPlace: r.pressed() != nil}, err
}

func (b *Bot) solved(r *request, position read.Position) (screen.Solved, error) {
	solution, err := b.games.Solve(r.ctx, r.who, position)
	profile, _ := b.games.Profile(r.player()) // without it the default theme serves
	return screen.Solved{Solution: solution, Words: r.words, Theme: render.Theme(profile.Preferences.Theme)}, err
}
