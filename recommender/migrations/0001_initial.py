import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Build',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('complete', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Impression',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('item_type', models.CharField(max_length=30)),
                ('item_id', models.CharField(max_length=64)),
                ('date', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('action', models.CharField(choices=[('view', 'View'), ('comment', 'Comment'), ('post', 'Post'), ('vote', 'Vote')], default='view', max_length=8)),
                ('imported', models.BooleanField(default=False)),
                ('user', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'db_table': 'item_impression',
                'indexes': [models.Index(fields=['user', 'item_type', 'item_id'], name='item_impres_user_id_ad7123_idx')],
            },
        ),
        migrations.CreateModel(
            name='PickList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=30)),
                ('scope', models.CharField(blank=True, max_length=64)),
                ('version', models.PositiveIntegerField()),
                ('item_ids', models.JSONField()),
                ('user', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['user', 'kind', 'scope'], name='recommender_user_id_20155d_idx'), models.Index(fields=['version'], name='recommender_version_f844c5_idx')],
            },
        ),
    ]
