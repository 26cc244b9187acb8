from accounts.tokens.models import Token
from accounts.tokens.services import authenticate, create_token


def test_a_token_does_not_come_back_when_a_ban_is_lifted(moderator, ayse):
    token = create_token(player_id=ayse.pk, name="Zar")
    moderator.do(ayse, "ban")
    moderator.do(ayse, "unban")
    assert authenticate(token) is None


def test_support_sees_a_token_s_name_and_not_its_digest(support, ayse):
    create_token(player_id=ayse.pk, name="Zarcı")
    token = Token.objects.get()
    page = support.read(f"/admin/tokens/token/{token.pk}/change/")
    assert ("Zarcı" in page, token.digest in page) == (True, False)
