from accounts import privacy
from lobby.fairplay.models import FairPlayFlag

# Staff's records stay, and point at the nameless account.
privacy.register("fair_play", models=[FairPlayFlag])
