package screen

import (
	"fmt"
	"strconv"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/locale"
	"github.com/minesweeper/minesweeper/render"
)

// challenge shows a duel that has not been accepted.
func (s *scene) challenge() (string, components) {
	opponent := s.match.Players()[1]
	args := locale.Args{"Challenger": s.name(0), "Opponent": fmt.Sprintf("<@%d>", opponent), "Target": strconv.Itoa(s.view.Mines/2 + 1)}
	if s.match.Over() {
		key := "duel.withdrawn"
		if s.match.Standing().Winner == 0 {
			key = "duel.declined"
		}
		return lines(phrases(s.heading(), s.spec()), s.Words.Fill(key, args)), components{newGameMenu(s.Words)}
	}
	accept := styled(discord.Green, s.button(Accept, "", "⚔️", "button.accept"))
	key, buttons := "duel.challenge", discord.Row(accept, s.button(Cancel, "", "", "button.decline"))
	if opponent == 0 {
		key = "duel.open-challenge"
		buttons = discord.Row(accept, s.button(PlayBot, "", "🤖", "button.play-bot"), s.button(Cancel, "", "", "button.withdraw"))
	}
	return lines(phrases(s.heading(), s.spec()), s.Words.Fill(key, args), small(s.Words.Fill("duel.rules", args))), components{buttons}
}

func (s *scene) duelStatus() string {
	standing := s.match.Standing()
	var scores [2]string
	for seat := range scores {
		scores[seat] = fmt.Sprintf("%s %s: **%d**", render.ClaimEmoji(seat), s.name(seat), len(standing.Claims[seat]))
	}
	score := phrases(scores[0], scores[1], s.Words.Fill("duel.target", locale.Args{"Target": strconv.Itoa(s.view.Mines/2 + 1)}))
	if s.match.Over() {
		return lines(score, s.duelEnding(standing))
	}
	var last string
	if seat, moves := s.match.LastTurn(); len(moves) > 0 {
		last = s.Words.Fill("duel.picked", locale.Args{"Name": s.name(seat), "Cells": s.Words.Cells(s.lastCells())})
	}
	turn := s.Words.Fill("duel.turn", locale.Args{"Name": s.name(standing.Turn), "Colour": render.ClaimEmoji(standing.Turn)})
	return lines(score, last, turn)
}

func (s *scene) duelEnding(standing match.Standing) string {
	args := locale.Args{"Winner": s.name(standing.Winner), "Loser": s.name(1 - standing.Winner)}
	key := "duel.won"
	switch s.match.State() {
	case match.Resigned:
		key = "duel.resigned"
	case match.Retired:
		key = "duel.timed-out"
	}
	story := s.Words.Fill(key, args)
	if h := s.Game.Honours; h.Stake > 0 {
		args["WinnerRating"], args["LoserRating"] = strconv.Itoa(h.Ratings[standing.Winner]), strconv.Itoa(h.Ratings[1-standing.Winner])
		args["Stake"] = strconv.Itoa(h.Stake)
		story = lines(story, s.Words.Fill("duel.ratings", args))
	}
	return story
}
