"""A player's decisions, judged on what that player could see."""
