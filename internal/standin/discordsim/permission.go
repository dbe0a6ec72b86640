package discordsim

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the bot has in every channel of its servers, until they are denied.
const (
	ViewChannel     Permissions = 1 << 10
	SendMessages    Permissions = 1 << 11
	EmbedLinks      Permissions = 1 << 14
	AttachFiles     Permissions = 1 << 15
	MentionEveryone Permissions = 1 << 17
	SendInThreads   Permissions = 1 << 38
)

const (
	manageServer    Permissions = 1 << 5
	useCommands     Permissions = 1 << 31
	useActivities   Permissions = 1 << 39
	useExternalApps Permissions = 1 << 50
)

func (p Permissions) has(wanted Permissions) bool { return p&wanted == wanted }

func (u User) permissions() Permissions {
	permissions := ViewChannel | EmbedLinks | AttachFiles | useCommands
	if !u.CannotPost {
		permissions |= SendMessages | SendInThreads
	}
	if u.ManageServer {
		permissions |= manageServer
	}
	if !u.NoActivities {
		permissions |= useActivities
	}
	if !u.NoExternalApps {
		permissions |= useExternalApps
	}
	return permissions
}

// Deny takes exactly these permissions from the bot in a server's channel; zero
// gives them all back. The refusals that follow are violations only once an
// interaction from the channel has told the bot what it may do there.
func (s *Sim) Deny(place *Place, denied Permissions) {
	s.mu.Lock()
	defer s.mu.Unlock()
	place.denied = denied
	for _, channel := range s.serverOf(place).channels {
		channel.told = channel.told && channel != place && channel.Parent != place
	}
}

// ForcePrivate makes every reply in a place private, with no sign of it in the
// interaction. Only the answer to a callback or a follow-up tells the bot.
func (s *Sim) ForcePrivate(place *Place, forced bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	place.forcesPrivate = forced
}

func (p *Place) hidesRepliesTo(user User) bool {
	return p.forcesPrivate || p.Kind == ServerWithoutBot && (user.NoExternalApps || user.CannotPost)
}

// appPermissions is what an interaction says that the application may do here.
func (p *Place) appPermissions() Permissions {
	const forReplies = EmbedLinks | AttachFiles | MentionEveryone
	denied := p.denied
	if p.Parent != nil {
		denied |= p.Parent.denied
	}
	if p.Kind != Server || denied.has(ViewChannel) {
		return forReplies &^ denied
	}
	return (forReplies | ViewChannel | SendMessages | SendInThreads) &^ denied
}

func (p *Place) postingPermission() Permissions {
	if p.Parent != nil {
		return SendInThreads
	}
	return SendMessages
}

// require refuses a channel route for which the bot lacks a permission.
func (p *Place) require(needed Permissions) *refusal {
	switch missing := needed &^ p.appPermissions(); {
	case p.Kind == BotDM || missing == 0:
		return nil
	case missing.has(ViewChannel):
		return refuse(MissingAccess, "the bot cannot see this channel").excusedIf(!p.told)
	default:
		return refuse(MissingPermission, "the bot lacks permissions %d here", missing).excusedIf(!p.told)
	}
}
