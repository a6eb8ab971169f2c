import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Wallet',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('business', models.BooleanField(default=False)),
                ('stripe_account', models.CharField(blank=True, max_length=255)),
                ('user', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Redemption',
            fields=[
                ('id', models.UUIDField(primary_key=True, serialize=False)),
                ('credits', models.PositiveIntegerField()),
                ('state', models.CharField(choices=[('pending', 'Pending'), ('paid', 'Paid'), ('refused', 'Refused')], db_index=True, default='pending', max_length=8)),
                ('wallet', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='redemptions', to='wiki_credits.wallet')),
            ],
        ),
        migrations.CreateModel(
            name='Purchase',
            fields=[
                ('id', models.UUIDField(primary_key=True, serialize=False)),
                ('credits', models.PositiveIntegerField()),
                ('paid', models.DateTimeField(null=True)),
                ('taken_back', models.PositiveIntegerField(default=0)),
                ('version', models.PositiveIntegerField(default=0)),
                ('wallet', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='purchases', to='wiki_credits.wallet')),
            ],
        ),
        migrations.CreateModel(
            name='Ad',
            fields=[
                ('id', models.UUIDField(primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=25, verbose_name='headline')),
                ('text', models.CharField(max_length=35, verbose_name='text')),
                ('url', models.CharField(max_length=1000, validators=[django.core.validators.URLValidator(['http', 'https'])], verbose_name='link')),
                ('keywords', models.JSONField()),
                ('budget', models.PositiveIntegerField()),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('last_day', models.DateField()),
                ('state', models.CharField(choices=[('active', 'Running'), ('paused', 'Paused'), ('suspended', 'Suspended')], default='active', max_length=10)),
                ('showings', models.PositiveBigIntegerField(default=0)),
                ('clicks', models.PositiveBigIntegerField(default=0)),
                ('wallet', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='ads', to='wiki_credits.wallet')),
            ],
        ),
        migrations.CreateModel(
            name='Bid',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('keyword', models.CharField(max_length=120)),
                ('day', models.DateField()),
                ('amount', models.PositiveIntegerField()),
                ('ad', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='bids', to='wiki_credits.ad')),
            ],
            options={
                'indexes': [models.Index(fields=['keyword', 'day'], name='wiki_credit_keyword_ad38f3_idx')],
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('purchase', 'Bought'), ('reversal', 'Payment refunded, disputed or restored'), ('import', 'Imported'), ('ad', 'Ad'), ('ad_refund', 'Unused days of an ad'), ('redemption', 'Redeemed'), ('return', 'Redemption refused by Stripe')], max_length=12)),
                ('cause', models.CharField(max_length=200)),
                ('bought', models.BigIntegerField(default=0)),
                ('imported', models.BigIntegerField(default=0)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('wallet', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='wiki_credits.wallet')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('kind', 'cause'), name='credits_entry_once')],
            },
        ),
    ]
