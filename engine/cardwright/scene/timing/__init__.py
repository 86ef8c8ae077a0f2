"""What happens later: tweens, alarms and jobs."""
