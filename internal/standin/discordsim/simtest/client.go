package simtest

import (
	"context"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

// Client is a user looking at a place. Its actions wait for the bot's answer.
// It is a plain value: set Locale or ManageServer on it at any time.
type Client struct {
	discordsim.User
	Place *discordsim.Place
	d     *Discord
}

// Client seats a user in a place.
func (d *Discord) Client(user discordsim.User, place *discordsim.Place) Client {
	return Client{user, place, d}
}

// In gives the same user in another place.
func (c Client) In(place *discordsim.Place) Client { return c.d.Client(c.User, place) }

// InDM gives the same user in the bot's DM.
func (c Client) InDM() Client { return c.In(c.d.DM(c.User)) }

// Slash runs a command as typed: "/minesweeper level:mini", "/open c4 d5".
func (c Client) Slash(line string) discordsim.Reply {
	c.d.t.Helper()
	return c.Do(discordsim.Slash(line))
}

// Click presses the button with this custom ID, label or emoji.
func (c Client) Click(m discordsim.Message, button string) discordsim.Reply {
	c.d.t.Helper()
	return c.Do(discordsim.Click(m, button))
}

// Do is Start, then Wait.
func (c Client) Do(action discordsim.Action) discordsim.Reply {
	c.d.t.Helper()
	return c.Start(action).Wait()
}

// Start begins an action and returns at once, so that several can be in flight.
func (c Client) Start(action discordsim.Action) Pending {
	c.d.t.Helper()
	exchange, err := c.d.Do(c.User, c.Place, action)
	if err != nil {
		c.d.t.Fatalf("%s cannot do that: %v", c.Name, err)
	}
	return Pending{exchange, c.d}
}

// Messages lists what the user sees here, oldest first.
func (c Client) Messages() []discordsim.Message { return c.d.Messages(c.User, c.Place) }

// Last gives the newest message that the user sees here.
func (c Client) Last() discordsim.Message {
	c.d.t.Helper()
	messages := c.Messages()
	if len(messages) == 0 {
		c.d.t.Fatalf("%s sees no message", c.Name)
	}
	return messages[len(messages)-1]
}

// Pending is an action under way.
type Pending struct {
	*discordsim.Exchange
	d *Discord
}

// Wait gives the answer, past any deferral.
func (p Pending) Wait() discordsim.Reply {
	p.d.t.Helper()
	return p.await(p.Exchange.Wait)
}

// First gives the first response, even if it only defers.
func (p Pending) First() discordsim.Reply {
	p.d.t.Helper()
	return p.await(p.Exchange.First)
}

// Redeliver sends the same interaction or DM text again.
func (p Pending) Redeliver() {
	p.d.t.Helper()
	if err := p.Exchange.Redeliver(); err != nil {
		p.d.t.Fatal(err)
	}
}

func (p Pending) await(wait func(context.Context) (discordsim.Reply, error)) discordsim.Reply {
	p.d.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	reply, err := wait(ctx)
	if err != nil {
		p.d.t.Fatal(err)
	}
	return reply
}
