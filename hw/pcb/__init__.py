"""The peg table's two circuit boards, from the lights' layout and the config's pins."""
