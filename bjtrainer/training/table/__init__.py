"""The practice table, with no Qt: who sits where, what is asked, and what lies on the felt."""
