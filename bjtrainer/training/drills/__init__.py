"""The drills: small objects that ask questions and grade the answers, with no Qt in them."""
