package discordsim

// GatewayFault is something that goes wrong with a connection.
type GatewayFault func(*gateway, *link)

// Drop cuts the socket with no goodbye. The session can be resumed.
func Drop() GatewayFault { return func(_ *gateway, l *link) { l.drop() } }

// Silence leaves the socket open, and nothing passes either way. The session can be resumed.
func Silence() GatewayFault { return func(_ *gateway, l *link) { l.silent = true } }

// Reconnect sends opcode 7. Later events wait for the RESUME.
func Reconnect() GatewayFault {
	return func(_ *gateway, l *link) {
		l.sendOp(opReconnect, "null")
		l.detach()
	}
}

// StrayAck sends opcode 11, which no heartbeat asked for.
func StrayAck() GatewayFault { return func(_ *gateway, l *link) { l.sendOp(opHeartbeatAck, "null") } }

// InvalidSession sends opcode 9.
func InvalidSession(resumable bool) GatewayFault {
	return func(g *gateway, l *link) {
		l.sendOp(opInvalidSession, string(mustJSON(resumable)))
		l.detach()
		if !resumable && l.session != nil {
			g.end(l.session)
		}
	}
}

// CloseWith closes the socket with a code. The session ends, unless Discord lets that code resume.
func CloseWith(code Code) GatewayFault {
	return func(g *gateway, l *link) {
		l.close(code)
		if ends := code == CloseBadToken || code == CloseBadSequence || code >= CloseTimedOut; ends && l.session != nil {
			g.end(l.session)
		}
	}
}

// Disturb does a fault to these shards now, or to all if none is named.
func (s *Sim) Disturb(fault GatewayFault, shards ...int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(shards) == 0 {
		for shard := range s.gateway.sessions {
			shards = append(shards, shard)
		}
	}
	for _, shard := range shards {
		if session := s.gateway.sessions[shard]; session != nil && session.link != nil {
			fault(&s.gateway, session.link)
		}
	}
	s.notify()
}

// FailHandshakes answers the next IDENTIFYs and RESUMEs with these faults, one
// each, in place of READY or RESUMED.
func (s *Sim) FailHandshakes(faults ...GatewayFault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gateway.greetings = append(s.gateway.greetings, faults...)
}

func (s *Sim) greetWithFault(l *link) bool {
	g := &s.gateway
	if len(g.greetings) == 0 {
		return false
	}
	g.greetings[0](g, l)
	g.greetings = g.greetings[1:]
	return true
}
