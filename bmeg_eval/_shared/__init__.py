"""What several rooms need: input checks, label coding, division, and the work folder."""
