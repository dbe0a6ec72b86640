package screen

import (
	"fmt"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// mention is isolated, since the client may fill in a right-to-left name.
func mention(p match.Player) string { return fmt.Sprintf("\u2068<@%d>\u2069", p) }

func (s *scene) duel() (string, components) {
	if !s.hasBoard() {
		return s.challenge()
	}
	var counts string
	if s.look.Display != storage.Image {
		counts = s.counts()
	}
	return lines(phrases(s.heading(), s.spec()), counts, s.duelScore(), s.news), s.boardControls()
}

// challenge shows a duel that has not been accepted.
func (s *scene) challenge() (string, components) {
	heading := phrases(s.heading(), s.spec())
	if s.Over() {
		return lines(heading, markdown(s.status.Ending)), components{newGameMenu(s.Words)}
	}
	accept := styled(discord.Green, s.button(Accept, "", "⚔️", "button.accept"))
	buttons := discord.Row(accept, s.button(Cancel, "", "", "button.decline"))
	if s.Seats[1].Player == 0 {
		buttons = discord.Row(accept, s.button(PlayBot, "", "🤖", "button.play-bot"), s.button(Cancel, "", "", "button.withdraw"))
	}
	return lines(heading, s.status.Challenge, small(s.status.DuelRules)), components{buttons}
}

// Accepted tells a challenger, who may have scrolled on, that their duel has begun.
func Accepted(words locale.Words, duel play.Snapshot) discord.Message {
	challenger := duel.Seats[0].Player
	show := discord.Button(Path{Verb: Show, Game: duel.ID}.String(), discord.Grey, "", words.Say("button.show-board"))
	return discord.Message{
		Content:    words.Fill("duel.accepted", locale.Args{"Challenger": mention(challenger), "Opponent": Narrator(words, duel).Name(1)}),
		Components: components{discord.Row(show)}, Ping: discord.ID(challenger),
	}
}

func (s *scene) claimIcon(seat int) string { return s.Art.Claim(seat).String() }

func (s *scene) duelScore() string {
	var scores [2]string
	for seat := range scores {
		scores[seat] = fmt.Sprintf("%s %s: **%d**", s.claimIcon(seat), s.story.Name(seat), len(s.Standing.Claims[seat]))
	}
	score := phrases(scores[0], scores[1], s.story.Target())
	if s.Over() {
		return lines(score, markdown(s.status.Ending))
	}
	turn := s.Standing.Turn
	return lines(score, s.status.LastTurn, s.Words.Fill("duel.turn", locale.Args{"Name": s.story.Name(turn), "Colour": s.claimIcon(turn)}))
}
