package storage

// CommandGuilds lists the servers in which the bot has registered development commands.
func (s *Store) CommandGuilds() ([]uint64, error) {
	return read(s, func(t *txn) (guilds []uint64, err error) {
		for k := range t.scan(commandGuildsBucket, nil) {
			guilds = append(guilds, number(k))
		}
		return guilds, nil
	})
}

// SetCommandGuild adds a server to CommandGuilds, or takes it off.
func (s *Store) SetCommandGuild(guild uint64, registered bool) error {
	return s.write(func(t *txn) error {
		if registered {
			t.put(commandGuildsBucket, idKey(guild), nil)
		} else {
			t.delete(commandGuildsBucket, idKey(guild))
		}
		return nil
	})
}
