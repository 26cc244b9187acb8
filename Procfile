web: python manage.py serve --port $PORT
worker: python manage.py worker
analysis: python manage.py worker --queue analysis
beat: python manage.py beat
