package io.brooklet.compat;

import io.brooklet.compat.fixture.RawGroup;
import io.brooklet.compat.fixture.RawMember;
import org.junit.jupiter.api.BeforeEach;

/** The base of scenarios that move the members of one group by hand. The first to join is the leader. */
abstract class GroupScenario extends Scenario {
    RawGroup group;
    RawMember leader;
    RawMember follower;

    @BeforeEach
    final void createMembers() {
        group = newGroup();
        leader = newMember(group);
        follower = newMember(group);
    }
}
