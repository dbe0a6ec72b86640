package bot

import (
	"context"
	"slices"

	"github.com/minesweeper/minesweeper/bot/internal/discord"
	"github.com/minesweeper/minesweeper/bot/internal/screen"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/storage"
)

// setChampionRole saves a role that the bot cannot give yet, since the panel then says how to let it.
func (b *Bot) setChampionRole(r *request) (screen.SetupNote, error) {
	role, _ := r.interaction.Data.PickedRole()
	if obstacle := b.obstacleToChoosing(r, role.ID); obstacle != "" {
		return screen.SetupNote{OfRole: locale.Sentences(r.words.Say("cup.role-not-saved"), obstacle.Text(r.words, uint64(role.ID)))}, nil
	}
	_, err := b.games.ChangeServer(r.who.Guild, func(server *storage.Server) {
		server.Champion.Role, server.Champion.Refused = uint64(role.ID), false
		server.Cup.Changes++
	})
	return noNote, err
}

// checkChampionRole has the role passed on if nothing stands in the way, since a manager may just have cleared it.
func (b *Bot) checkChampionRole(r *request, server storage.Server) (screen.RoleObstacle, error) {
	if server.Champion.Role == 0 {
		return "", nil
	}
	if obstacle, _ := b.obstacleToGiving(r.ctx, server); obstacle != "" { // a failure is one too
		return obstacle, nil
	}
	_, err := b.games.ChangeServer(server.Guild, func(server *storage.Server) { server.Cup.Changes++ })
	return "", err
}

// obstacleToChoosing keeps anyone from giving through the bot what they could not give themselves. The role zero is none.
func (b *Bot) obstacleToChoosing(r *request, id discord.ID) screen.RoleObstacle {
	roles, err := b.client.Hierarchy(r.ctx, r.interaction.GuildID)
	chooser := *r.interaction.Member
	switch role, _ := roles.Role(id); {
	case err != nil:
		return b.obstacleOfFailure(err)
	case !roles.ManagesRoles(chooser):
		return screen.ChooserLacksRight
	case id == 0:
		return ""
	case flawOf(roles, id) == "" && !roles.Outranks(chooser, role):
		return screen.RoleAboveChooser
	}
	return flawOf(roles, id)
}

// flawOf says what keeps a role from being a mere badge.
func flawOf(roles discord.Hierarchy, id discord.ID) screen.RoleObstacle {
	switch role, exists := roles.Role(id); {
	case !exists:
		return screen.RoleGone
	case role.Managed, id == roles.Server:
		return screen.RoleReserved
	case role.Permissions != 0:
		return screen.RoleHasPowers
	}
	return ""
}

// obstacleToGiving asks Discord afresh, since a role can gain permissions or move after it was chosen.
// It comes with an error if that could not be done.
func (b *Bot) obstacleToGiving(ctx context.Context, server storage.Server) (screen.RoleObstacle, error) {
	guild, id := discord.ID(server.Guild), discord.ID(server.Champion.Role)
	roles, err := b.client.Hierarchy(ctx, guild)
	var own discord.Member
	if err == nil {
		own, err = b.client.Member(ctx, guild, b.app.ID)
	}
	switch role, _ := roles.Role(id); {
	case err != nil:
		return b.obstacleOfFailure(err), unlessFinal(err)
	case flawOf(roles, id) != "":
		return flawOf(roles, id), nil
	case !roles.ManagesRoles(own):
		return screen.BotLacksRight, nil
	case !roles.Outranks(own, role):
		return screen.RoleAboveBot, nil
	}
	return "", nil
}

func (b *Bot) obstacleOfFailure(err error) screen.RoleObstacle {
	if unlessFinal(err) == nil {
		return screen.BotAbsent
	}
	b.courier.LogFailure("read a server's roles", err)
	return screen.RolesUnread
}

// passRole takes the role back from whoever should no longer have it, and gives it to the champion.
// It fails only if another try could do better.
func (b *Bot) passRole(ctx context.Context, server storage.Server, cup play.Race) error {
	champion, err := b.games.Champion(server, cup)
	if err != nil {
		return err
	}
	loan, wanted := server.Champion.Loan, storage.RoleLoan{Holder: champion, Role: server.Champion.Role}
	if loan.Holder != 0 && loan != wanted {
		err := b.client.TakeRole(ctx, discord.ID(server.Guild), discord.ID(loan.Holder), discord.ID(loan.Role))
		if unlessFinal(err) != nil {
			return err
		}
		if discord.IsRejected(err) && loan.Role == wanted.Role && !loan.Forgotten {
			// Nor could it be given, so the loan stands until a manager has mended that.
			if obstacle, err := b.obstacleToGiving(ctx, server); obstacle != "" {
				return err
			}
			return b.games.NoteLoan(server.Guild, loan, true)
		}
		if err := b.games.NoteLoan(server.Guild, storage.RoleLoan{}, false); err != nil {
			return err
		}
	}
	if champion == 0 {
		return nil
	}
	return b.giveRole(ctx, server, champion)
}

// giveRole notes no loan to someone who has the role already, so that the bot never takes what it did not give.
func (b *Bot) giveRole(ctx context.Context, server storage.Server, champion match.Player) error {
	guild, role := discord.ID(server.Guild), discord.ID(server.Champion.Role)
	if obstacle, err := b.obstacleToGiving(ctx, server); obstacle != "" {
		return err
	}
	member, err := b.client.Member(ctx, guild, discord.ID(champion))
	if err != nil || slices.Contains(member.Roles, role) {
		return unlessFinal(err)
	}
	if err := b.games.NoteLoan(server.Guild, storage.RoleLoan{Holder: champion, Role: uint64(role)}, false); err != nil {
		return err
	}
	if err = b.client.GiveRole(ctx, guild, discord.ID(champion), role); err == nil || unlessFinal(err) != nil {
		return err
	}
	return b.games.NoteLoan(server.Guild, storage.RoleLoan{}, discord.IsRejected(err))
}
