import django.db.models.deletion
import django.utils.timezone
import recommender.experiments.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('auth', '0012_alter_user_first_name_max_length'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(blank=True, max_length=30)),
                ('key', models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name='Unlogged',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Experiment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('methods', models.JSONField()),
                ('days', models.PositiveSmallIntegerField()),
                ('salt', models.CharField(default=recommender.experiments.models.new_salt, max_length=16)),
                ('started', models.DateTimeField(null=True)),
                ('ended', models.DateTimeField(null=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.ExpressionWrapper(models.Q(('ended', None)), models.BooleanField()), condition=models.Q(('ended', None)), name='recommender_one_experiment')],
            },
        ),
        migrations.CreateModel(
            name='Build',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('started', models.DateTimeField(default=django.utils.timezone.now)),
                ('complete', models.BooleanField(default=False)),
                ('outdated', models.BooleanField(default=False)),
                ('checksum', models.CharField(blank=True, max_length=64)),
                ('weights', models.JSONField(default=dict)),
                ('last_impression', models.BigIntegerField(default=0)),
                ('last_change', models.BigIntegerField(default=0)),
                ('experiment', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='recommender.experiment')),
            ],
        ),
        migrations.CreateModel(
            name='Showing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('item_type', models.CharField(max_length=30)),
                ('item_id', models.CharField(max_length=64)),
                ('method', models.CharField(blank=True, max_length=30)),
                ('date', models.DateTimeField(default=django.utils.timezone.now)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Impression',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('item_type', models.CharField(max_length=30)),
                ('item_id', models.CharField(max_length=64)),
                ('date', models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ('action', models.CharField(choices=[('view', 'View'), ('comment', 'Comment'), ('post', 'Post'), ('vote', 'Vote'), ('dismiss', 'Dismiss')], default='view', max_length=8)),
                ('imported', models.BooleanField(default=False)),
                ('user', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'db_table': 'item_impression',
                'indexes': [models.Index(fields=['user', 'item_type', 'item_id'], name='item_impres_user_id_ad7123_idx'), models.Index(condition=models.Q(('action', 'dismiss')), fields=['user'], name='recommender_dismissals')],
            },
        ),
        migrations.CreateModel(
            name='PickList',
            fields=[
                ('key', models.CharField(max_length=255, primary_key=True, serialize=False)),
                ('kind', models.CharField(max_length=30)),
                ('method', models.CharField(blank=True, max_length=30)),
                ('written', models.DateTimeField(null=True)),
                ('wanted', models.DateTimeField(null=True)),
                ('shown', models.DateTimeField(null=True)),
                ('entries', models.JSONField(default=list)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('wanted__isnull', False)), fields=['wanted'], name='recommender_wanted'), models.Index(fields=['kind', 'shown'], name='recommender_kind_d83df7_idx')],
            },
        ),
    ]
