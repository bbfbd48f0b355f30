package discovery

// What is sent to a router that is no neighbour goes link by link along a path of fewest
// working links. Each router on the way chooses the first neighbour that is nearer.

// mostDistances bounds the memory of paths, at 4 bytes each.
const mostDistances = 16 << 20

// paths remembers every router's distance to some goals, until the wiring changes.
type paths map[int32][]int32

// arcToward returns the handling router's next arc to a goal, or none if there is no way.
func (s *Simulation) arcToward(goal int32) int32 {
	distances := s.post.paths[goal]
	if distances == nil {
		if s.post.paths == nil || len(s.post.paths)*s.wiring.Routers() > mostDistances {
			s.post.paths = paths{}
		}
		distances = s.wiring.Distances(goal)
		s.post.paths[goal] = distances
	}
	for i, neighbour := range s.me.Neighbours() {
		if distances[neighbour] == distances[s.me.id]-1 {
			return s.me.arc(s.me.Port(i))
		}
	}
	return none
}

func (s *Simulation) sendFar(goal int32, m *Message) {
	s.releaseHeldBack()
	if goal != s.me.id {
		s.relayMessage(s.me.id, goal, m)
		return
	}
	// A message to oneself crosses no link, so it takes no time and is not counted.
	*s.post.packets.Push(s.now, s.nextOrder()) = packet{goal, none, int32(m.Type), m.Entry, s.wrapMessage(m, goal, goal)}
	s.post.messages++
}

// relayMessage drops a message for which there is no way.
func (s *Simulation) relayMessage(sender, goal int32, m *Message) {
	if arc := s.arcToward(goal); arc != none {
		s.sendOver(arc, arc, sender, goal, m)
	}
}

func (s *Simulation) forwardFar(r *Request, goal int32) {
	s.releaseHeldBack()
	sender := r.sender
	r.sender = s.me.id
	if goal == s.me.id {
		s.addCopy(r)
		s.wrap(r, none, goal)
	} else {
		s.relayRequest(r, goal)
	}
	r.sender = sender
}

// relayRequest posts a copy that keeps its sender, so that the goal learns who sent it.
func (s *Simulation) relayRequest(r *Request, goal int32) {
	if s.watchingRequests {
		s.because = "that is the shortest way to router " + s.network.Label(goal)
	}
	if moved := s.forwardOver(r, s.arcToward(goal), goal); moved != nil {
		moved.sender = r.sender
	}
}
