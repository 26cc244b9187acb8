import pytest
from django.db import connection

from accounts.privacy import batches
from accounts.privacy.deletion import delete_account
from games.models import ChatLine
from tests.accounts.privacy.veteran import give_a_past


@pytest.mark.django_db(transaction=True)
def test_no_transaction_of_a_deletion_grows_with_the_players_past(ayse, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_A_BATCH", 20)
    give_a_past(ayse.pk, 150)
    written = [0]

    def count_rows(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith(("UPDATE", "DELETE")):
            written[-1] += context["cursor"].rowcount
            connection.on_commit(lambda: written.append(0))
        return result

    with connection.execute_wrapper(count_rows):
        delete_account(ayse.pk)
    assert sum(written) > 150 * 5
    assert max(written) <= 20
    assert set(ChatLine.objects.values_list("text", flat=True)) == {"Sağ ol", "Selam …"}
