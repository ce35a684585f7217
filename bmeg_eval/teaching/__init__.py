"""What only instructors use: grading, rosters and quizzes."""
