package screen

import (
	"fmt"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/internal/words/narrate"
)

func (s *scene) target() string { return strconv.Itoa(s.MinesToWin()) }

// mention is isolated, since the client may fill in a right-to-left name.
func mention(p match.Player) string { return fmt.Sprintf("\u2068<@%d>\u2069", p) }

// challenge shows a duel that has not been accepted.
func (s *scene) challenge() (string, components) {
	heading, opponent := phrases(s.heading(), s.spec()), s.Seats[1].Player
	if s.Over() {
		return lines(heading, markdown(s.story.Ending())), components{newGameMenu(s.Words)}
	}
	args := locale.Args{"Challenger": s.story.Name(0), "Opponent": mention(opponent), "Target": s.target()}
	accept := styled(discord.Green, s.button(Accept, "", "⚔️", "button.accept"))
	key, buttons := "duel.challenge", discord.Row(accept, s.button(Cancel, "", "", "button.decline"))
	if opponent == 0 {
		key = "duel.open-challenge"
		buttons = discord.Row(accept, s.button(PlayBot, "", "🤖", "button.play-bot"), s.button(Cancel, "", "", "button.withdraw"))
	}
	return lines(heading, s.Words.Fill(key, args), small(s.Words.Fill("duel.rules", args))), components{buttons}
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

func (s *scene) duelStatus() string {
	var scores [2]string
	for seat := range scores {
		scores[seat] = fmt.Sprintf("%s %s: **%d**", s.claimIcon(seat), s.story.Name(seat), len(s.Standing.Claims[seat]))
	}
	score := phrases(scores[0], scores[1], s.Words.Fill("duel.target", locale.Args{"Target": s.target()}))
	if s.Over() {
		return lines(score, markdown(s.story.Ending()))
	}
	var last string
	if len(s.LastMoves) > 0 {
		last = s.Words.Fill("duel.picked", locale.Args{"Name": s.story.Name(s.LastSeat), "Cells": s.Words.Cells(narrate.LastCells(s.Snapshot))})
	}
	turn := s.Standing.Turn
	return lines(score, last, s.Words.Fill("duel.turn", locale.Args{"Name": s.story.Name(turn), "Colour": s.claimIcon(turn)}))
}
